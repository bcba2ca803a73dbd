package reduce

import (
	"fmt"

	"github.com/tandem-mpi/tandem/internal/data/datatype"
	"github.com/tandem-mpi/tandem/internal/sys/mpierr"
)

// ID identifies an operator in a way that all ranks share. Functions cannot be
// compared between processes, so user operators have just two.
type ID uint8

// The operators. The zero ID is none.
const (
	Sum ID = iota + 1
	Prod
	Min
	Max
	BitAnd
	BitOr
	BitXor
	LogicalAnd
	LogicalOr
	LogicalXor
	MinLoc
	MaxLoc
	Replace // a op b = b
	NoOp    // a op b = a
	User
	UserCommutative
)

var names = [...]string{
	Sum: "Sum", Prod: "Prod", Min: "Min", Max: "Max", BitAnd: "BitAnd", BitOr: "BitOr", BitXor: "BitXor",
	LogicalAnd: "LogicalAnd", LogicalOr: "LogicalOr", LogicalXor: "LogicalXor",
	MinLoc: "MinLoc", MaxLoc: "MaxLoc", Replace: "Replace", NoOp: "NoOp",
	User: "a non-commutative user operator", UserCommutative: "a commutative user operator",
}

// String names the operator as the API does.
func (id ID) String() string {
	if id == 0 || int(id) >= len(names) {
		return fmt.Sprintf("operator %d", id)
	}
	return names[id]
}

var predefined = func() (ops [User]Op) {
	for id := range ops {
		ops[id].id = ID(id)
	}
	return ops
}()

// Op returns the predefined operator of this ID. For any other ID, such as a
// bad one from a peer, it returns nil, which Bind refuses.
func (id ID) Op() *Op {
	if id == 0 || id >= User {
		return nil
	}
	return &predefined[id]
}

// Op is a reduction operator. It is immutable.
type Op struct {
	id   ID
	user UserFunc
	elem *datatype.Type // the only type that user understands; nil for any
	err  error          // why the operator is unusable
}

// ID returns the operator's ID, which is zero for a nil Op.
func (op *Op) ID() ID {
	if op == nil {
		return 0
	}
	return op.id
}

// String names the operator.
func (op *Op) String() string { return op.ID().String() }

// Commutative reports whether operands may change places.
func (op *Op) Commutative() bool {
	id := op.ID()
	return id >= Sum && id <= MaxLoc || id == UserCommutative
}

// Bind returns the kernel that a reduction applies to instances of t. It
// refuses Replace and NoOp.
func (op *Op) Bind(t *datatype.Type) (Kernel, error) {
	switch id := op.ID(); {
	case id == 0 || t == nil:
		return Kernel{}, missing(op)
	case id <= MaxLoc:
		return bind(id, t, t.Kind())
	case id >= User:
		return op.bindUser(t)
	}
	return Kernel{}, mpierr.Op.Errorf("%s is only for accumulating into a window, not for a reduction", op)
}

// BindAccumulate is Bind for a window. It takes Replace and NoOp, and refuses
// user operators. Bytes count as unsigned integers, since C programs rely on that.
func (op *Op) BindAccumulate(t *datatype.Type) (Kernel, error) {
	switch id := op.ID(); {
	case id == 0 || t == nil:
		return Kernel{}, missing(op)
	case id >= User:
		return Kernel{}, mpierr.Op.Errorf("a window takes only predefined operators, not %s", op)
	case t.Kind() == datatype.Byte:
		return bind(id, t, datatype.Uint8)
	default:
		return bind(id, t, t.Kind())
	}
}

// arithmetic is what each predefined operator takes an integer's bits to mean.
var arithmetic = [User]datatype.Arithmetic{
	Sum: datatype.Adding, Prod: datatype.Multiplying,
	Min: datatype.Comparing, Max: datatype.Comparing, MinLoc: datatype.Comparing, MaxLoc: datatype.Comparing,
	LogicalAnd: datatype.Comparing, LogicalOr: datatype.Comparing, LogicalXor: datatype.Comparing,
}

func bind(id ID, t *datatype.Type, kind datatype.Kind) (Kernel, error) {
	switch {
	case t.Misleads(arithmetic[id]):
		return Kernel{}, lookalike(id, t)
	case kind < datatype.KindCount && rowOf(kind)[id].twin != nil:
		return Kernel{rule: &rowOf(kind)[id], unit: t.Element()}, nil
	case t.Size() == 0 && kind == datatype.KindCount: // no element to judge, and none to reduce
		return Kernel{rule: &rowOf(datatype.Byte)[NoOp], unit: datatype.Basic(datatype.Byte)}, nil
	}
	return Kernel{}, illegal(id, t, kind)
}

func missing(op *Op) error {
	if op.ID() == 0 {
		return mpierr.Op.Errorf("the operator is nil or zero; pass one such as Sum")
	}
	return mpierr.Type.Errorf("%s needs a datatype, but the buffer has none", op)
}

func lookalike(id ID, t *datatype.Type) error {
	return mpierr.Op.Errorf("%s would treat %s as a plain %s, but its name or methods show another kind of number; "+
		"convert the values, to mpi.Float16 or mpi.BFloat16 if they are such floats, or reduce them with an operator from NewOp", id, t.Element(), t.Kind())
}

func illegal(id ID, t *datatype.Type, kind datatype.Kind) error {
	if kind == datatype.KindCount {
		return mpierr.Op.Errorf("%s needs elements of one type, but %s mixes several; reduce them apart or with a user operator", id, t)
	}
	var legal []ID
	for other := Sum; other <= MaxLoc; other++ {
		if rowOf(kind)[other].twin != nil {
			legal = append(legal, other)
		}
	}
	if legal == nil {
		return mpierr.Op.Errorf("%s is not defined on %s, nor is any predefined reduction; use an integer type or a user operator", id, kind)
	}
	return mpierr.Op.Errorf("%s is not defined on %s, which takes %v", id, kind, legal)
}
