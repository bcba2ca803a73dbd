package main

import (
	"fmt"
	"strings"
)

// tier is an instruction set. The AVX-512 forms use the F, BW and DQ subsets,
// on 512-bit registers only.
type tier struct {
	name, register string
	width          int
	move           string
	and, or, xor   string
}

var (
	avx2   = tier{"AVX2", "Y", 32, "VMOVDQU", "VPAND", "VPOR", "VPXOR"}
	avx512 = tier{"AVX512", "Z", 64, "VMOVDQU64", "VPANDQ", "VPORQ", "VPXORQ"}
)

// operation turns a in register @0 and b in @1 into the result in @0. It may
// overwrite @1 to @6, and one on float32 @1 to @3. Every 64 bits of @8 hold the constant.
type operation struct {
	name, body string
	constant   uint64
	prelude    string // assembly that may do the first of the bytes
}

func plain(instruction string) string { return instruction + " @1, @0, @0" }

func (t tier) operations() []operation {
	ops := []operation{{name: "and8", body: plain(t.and)}, {name: "or8", body: plain(t.or)}, {name: "xor8", body: plain(t.xor)}}
	for i, lane := range []string{"B", "W", "D", "Q"} {
		bits := 8 << i
		add := func(name string, op operation) {
			op.name = fmt.Sprint(name, bits)
			ops = append(ops, op)
		}
		add("sum", operation{body: plain("VPADD" + lane)})
		add("prod", t.multiply(lane))
		add("minInt", t.extreme("MIN", "S", lane))
		add("maxInt", t.extreme("MAX", "S", lane))
		add("minUint", t.extreme("MIN", "U", lane))
		add("maxUint", t.extreme("MAX", "U", lane))
		truth, ones := t.truth(lane), ^uint64(0)/(1<<bits-1)
		add("logicalAnd", operation{body: truth + plain(t.and), constant: ones})
		add("logicalOr", operation{body: truth + plain(t.or), constant: ones})
		add("logicalXor", operation{body: truth + plain(t.xor), constant: ones})
	}
	singles := t.floats("32", "PS", 0x7fc000007fc00000)
	ops = append(append(ops, singles...), t.floats("64", "PD", 0x7ff8000000000000)...)
	if t == avx2 { // AVX-512 uses these too
		for _, single := range singles {
			ops = append(ops, float16(single), bfloat16(single))
		}
	}
	return ops
}

// float16 applies an operation on float32 to each half of the vectors, widened by F16C.
func float16(single operation) operation {
	return operation{name: strings.Replace(single.name, "Float32", "Float16", 1), constant: single.constant,
		body: "VEXTRACTI128 $1, @0, X4; VEXTRACTI128 $1, @1, X5; " +
			"VCVTPH2PS X0, @0; VCVTPH2PS X1, @1; " + single.body + "; VCVTPS2PH $0, @0, X6; " +
			"VCVTPH2PS X4, @0; VCVTPH2PS X5, @1; " + single.body + "; VCVTPS2PH $0, @0, X0; VINSERTI128 $1, X0, @6, @0"}
}

// bfloat16 applies an operation on float32 to the even lanes and to the odd ones. @9
// masks a float32's top half. Adding 0x7fff from @10 and that half's last bit rounds it.
func bfloat16(single operation) operation {
	rounded := single.body + "; VPSRLD $16, @0, @1; VPAND @11, @1, @1; VPADDD @10, @0, @0; VPADDD @1, @0, @0; "
	return operation{name: strings.Replace(single.name, "Float32", "BFloat16", 1), constant: single.constant,
		prelude: "\tVPCMPEQD @9, @9, @9\n\tVPSRLD $17, @9, @10\n\tVPSRLD $31, @9, @11\n\tVPSLLD $16, @9, @9\n",
		body: "VPAND @9, @0, @4; VPAND @9, @1, @5; VPSLLD $16, @0, @0; VPSLLD $16, @1, @1; " + rounded + "VPSRLD $16, @0, @6; " +
			"VMOVDQA @4, @0; VMOVDQA @5, @1; " + rounded + "VPBLENDW $0xaa, @0, @6, @0"}
}

func (t tier) multiply(lane string) operation {
	switch {
	case lane == "B": // the odd and the even bytes apart, as words
		return operation{constant: 0x00ff00ff00ff00ff,
			body: "VPSRLW $8, @0, @2; VPSRLW $8, @1, @3; VPMULLW @3, @2, @2; VPSLLW $8, @2, @2; " +
				"VPMULLW @1, @0, @0; " + t.and + " @8, @0, @0; " + t.or + " @2, @0, @0"}
	case lane == "Q" && t == avx2: // from three products of 32-bit halves
		return operation{body: "VPSRLQ $32, @0, @2; VPSRLQ $32, @1, @3; VPMULUDQ @1, @2, @2; VPMULUDQ @0, @3, @3; " +
			"VPADDQ @3, @2, @2; VPSLLQ $32, @2, @2; VPMULUDQ @1, @0, @0; VPADDQ @2, @0, @0"}
	}
	return operation{body: plain("VPMULL" + lane)}
}

func (t tier) extreme(which, sign, lane string) operation {
	if lane != "Q" || t != avx2 {
		return operation{body: plain("VP" + which + sign + lane)}
	}
	// AVX2 only has a signed comparison of 64-bit lanes. @2 marks a > b.
	op := operation{body: "VPCMPGTQ @1, @0, @2; "}
	if sign == "U" {
		op = operation{body: "VPXOR @8, @0, @2; VPXOR @8, @1, @3; VPCMPGTQ @3, @2, @2; ", constant: 1 << 63}
	}
	if which == "MIN" {
		op.body += "VBLENDVPD @2, @1, @0, @0"
	} else {
		op.body += "VBLENDVPD @2, @0, @1, @0"
	}
	return op
}

// truth turns each lane of both operands into 0 or 1, given 1 in each lane of @8.
func (t tier) truth(lane string) string {
	if lane == "Q" && t == avx2 {
		return "VPXOR @2, @2, @2; VPCMPEQQ @2, @0, @0; VPCMPEQQ @2, @1, @1; VPANDN @8, @0, @0; VPANDN @8, @1, @1; "
	}
	return fmt.Sprintf("VPMINU%[1]s @8, @0, @0; VPMINU%[1]s @8, @1, @1; ", lane)
}

// floats describes the operations on one width. Each marks the lanes that are
// unordered (predicate 3) and puts the one NaN there.
func (t tier) floats(bits, lane string, nan uint64) []operation {
	mask, fix := "@3", "VBLENDV# @3, @8, @0, @0"
	if t == avx512 {
		mask, fix = "K1", "VMOVAP"+lane[1:]+" @8, K1, @0"
	}
	// Of two zeros the instruction returns the second, so both orders are
	// taken and their signs merged.
	extreme := func(instruction, merge string) string {
		return fmt.Sprintf("VCMP# $3, @1, @0, %s; %s @0, @1, @2; %s; %s @2, @0, @0; %s",
			mask, instruction, plain(instruction), merge, fix)
	}
	op := func(name, body string) operation {
		return operation{name: name + "Float" + bits, body: strings.ReplaceAll(body, "#", lane), constant: nan}
	}
	arithmetic := func(name, instruction string) operation {
		o := op(name, plain(instruction)+"; VCMP# $3, @0, @0, "+mask+"; "+fix)
		if t == avx2 {
			o.prelude = strings.ReplaceAll(untilNaN(instruction), "#", lane)
		}
		return o
	}
	return []operation{
		arithmetic("sum", "VADD#"), arithmetic("prod", "VMUL#"),
		op("min", extreme("VMIN#", "VOR#")), op("max", extreme("VMAX#", "VAND#")),
	}
}

// untilNaN combines eight vectors at a time, for as long as no result is a NaN. One
// test for them all takes a third fewer instructions than a blend for each.
func untilNaN(instruction string) string {
	var combine, test, store strings.Builder
	for i := range 8 {
		fmt.Fprintf(&combine, "\tVMOVDQU %[1]d(SI), @%[2]d\n\t%[3]s %[1]d(DX), @%[2]d, @%[2]d\n", 32*i, i, instruction)
		fmt.Fprintf(&store, "\tVMOVDQU @%d, %d(DI)\n", i, 32*i)
	}
	test.WriteString("\tVCMP# $3, @0, @1, @9\n")
	for i := 2; i < 8; i += 2 {
		fmt.Fprintf(&test, "\tVCMP# $3, @%d, @%d, @10\n\tVOR# @10, @9, @9\n", i, i+1)
	}
	return "\tCMPQ CX, $256\n\tJLT  careful\n\tPCALIGN $32\neight:\n" + combine.String() + test.String() +
		"\tVTEST# @9, @9\n\tJNE  careful\n" + store.String() + "\tADVANCE(256)\n\tCMPQ CX, $256\n\tJGE  eight\ncareful:\n"
}
