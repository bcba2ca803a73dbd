package abi

import "github.com/tandem-mpi/tandem/internal/data/datatype"

// runSizes has the size of each predefined type that has no gaps.
var runSizes [predefinedHandles]uint8

func defineType(h Handle, t *datatype.Type) {
	if t.Size() == t.Extent() {
		runSizes[h] = uint8(t.Size())
	}
	datatypes.define(h, &Datatype{Type: t, committed: true}).name.Store(new(t.String()))
}

func init() {
	scalar := func(h Handle, name string, k datatype.Kind) { defineType(h, datatype.Named(k, name)) }
	scalar(MPI_AINT, "MPI_AINT", datatype.Int64)
	scalar(MPI_COUNT, "MPI_COUNT", datatype.Int64)
	scalar(MPI_OFFSET, "MPI_OFFSET", datatype.Int64)
	scalar(MPI_PACKED, "MPI_PACKED", datatype.Packed)
	scalar(MPI_SHORT, "MPI_SHORT", datatype.Int16)
	scalar(MPI_INT, "MPI_INT", datatype.Int32)
	scalar(MPI_LONG_LONG, "MPI_LONG_LONG", datatype.Int64)
	scalar(MPI_UNSIGNED_SHORT, "MPI_UNSIGNED_SHORT", datatype.Uint16)
	scalar(MPI_UNSIGNED, "MPI_UNSIGNED", datatype.Uint32)
	scalar(MPI_UNSIGNED_LONG_LONG, "MPI_UNSIGNED_LONG_LONG", datatype.Uint64)
	scalar(MPI_FLOAT, "MPI_FLOAT", datatype.Float32)
	scalar(MPI_C_FLOAT_COMPLEX, "MPI_C_COMPLEX", datatype.Complex64)
	scalar(MPI_CXX_FLOAT_COMPLEX, "MPI_CXX_FLOAT_COMPLEX", datatype.Complex64)
	scalar(MPI_DOUBLE, "MPI_DOUBLE", datatype.Float64)
	scalar(MPI_C_DOUBLE_COMPLEX, "MPI_C_DOUBLE_COMPLEX", datatype.Complex128)
	scalar(MPI_CXX_DOUBLE_COMPLEX, "MPI_CXX_DOUBLE_COMPLEX", datatype.Complex128)
	scalar(MPI_LOGICAL, "MPI_LOGICAL", datatype.Logical32)
	scalar(MPI_INTEGER, "MPI_INTEGER", datatype.Int32)
	scalar(MPI_REAL, "MPI_REAL", datatype.Float32)
	scalar(MPI_COMPLEX, "MPI_COMPLEX", datatype.Complex64)
	scalar(MPI_DOUBLE_PRECISION, "MPI_DOUBLE_PRECISION", datatype.Float64)
	scalar(MPI_DOUBLE_COMPLEX, "MPI_DOUBLE_COMPLEX", datatype.Complex128)
	scalar(MPI_CHARACTER, "MPI_CHARACTER", datatype.Char)
	scalar(MPI_LONG_DOUBLE, "MPI_LONG_DOUBLE", datatype.LongDouble)
	scalar(MPI_C_LONG_DOUBLE_COMPLEX, "MPI_C_LONG_DOUBLE_COMPLEX", datatype.ComplexLongDouble)
	scalar(MPI_CXX_LONG_DOUBLE_COMPLEX, "MPI_CXX_LONG_DOUBLE_COMPLEX", datatype.ComplexLongDouble)
	scalar(MPI_C_BOOL, "MPI_C_BOOL", datatype.Bool)
	scalar(MPI_CXX_BOOL, "MPI_CXX_BOOL", datatype.Bool)
	scalar(MPI_CHAR, "MPI_CHAR", datatype.Char)
	scalar(MPI_SIGNED_CHAR, "MPI_SIGNED_CHAR", datatype.Int8)
	scalar(MPI_UNSIGNED_CHAR, "MPI_UNSIGNED_CHAR", datatype.Uint8)
	scalar(MPI_BYTE, "MPI_BYTE", datatype.Byte)
	scalar(MPI_INT8_T, "MPI_INT8_T", datatype.Int8)
	scalar(MPI_UINT8_T, "MPI_UINT8_T", datatype.Uint8)
	scalar(MPI_INT16_T, "MPI_INT16_T", datatype.Int16)
	scalar(MPI_UINT16_T, "MPI_UINT16_T", datatype.Uint16)
	scalar(MPI_INT32_T, "MPI_INT32_T", datatype.Int32)
	scalar(MPI_UINT32_T, "MPI_UINT32_T", datatype.Uint32)
	scalar(MPI_INT64_T, "MPI_INT64_T", datatype.Int64)
	scalar(MPI_UINT64_T, "MPI_UINT64_T", datatype.Uint64)
	scalar(MPI_LOGICAL1, "MPI_LOGICAL1", datatype.Logical8)
	scalar(MPI_INTEGER1, "MPI_INTEGER1", datatype.Int8)
	scalar(MPI_LOGICAL2, "MPI_LOGICAL2", datatype.Logical16)
	scalar(MPI_INTEGER2, "MPI_INTEGER2", datatype.Int16)
	scalar(MPI_LOGICAL4, "MPI_LOGICAL4", datatype.Logical32)
	scalar(MPI_INTEGER4, "MPI_INTEGER4", datatype.Int32)
	scalar(MPI_LOGICAL8, "MPI_LOGICAL8", datatype.Logical64)
	scalar(MPI_INTEGER8, "MPI_INTEGER8", datatype.Int64)
	scalar(MPI_LOGICAL16, "MPI_LOGICAL16", datatype.Logical128)
	scalar(MPI_INTEGER16, "MPI_INTEGER16", datatype.Int128)
	scalar(MPI_REAL2, "MPI_REAL2", datatype.Float16)
	scalar(MPI_COMPLEX4, "MPI_COMPLEX4", datatype.Complex32)
	scalar(MPI_REAL4, "MPI_REAL4", datatype.Float32)
	scalar(MPI_COMPLEX8, "MPI_COMPLEX8", datatype.Complex64)
	scalar(MPI_REAL8, "MPI_REAL8", datatype.Float64)
	scalar(MPI_COMPLEX16, "MPI_COMPLEX16", datatype.Complex128)
	scalar(MPI_REAL16, "MPI_REAL16", datatype.Float128)
	scalar(MPI_COMPLEX32, "MPI_COMPLEX32", datatype.Complex256)

	defineType(MPI_LONG, datatype.NamedNarrow(datatype.Int64, "MPI_LONG", 4))
	defineType(MPI_UNSIGNED_LONG, datatype.NamedNarrow(datatype.Uint64, "MPI_UNSIGNED_LONG", 4))
	defineType(MPI_WCHAR, datatype.NamedNarrow(datatype.Int32, "MPI_WCHAR", 2))

	pair := func(h Handle, name string, k datatype.Kind, value, index Handle) {
		defineType(h, datatype.NamedPair(k, name, committed(value), committed(index)))
	}
	pair(MPI_FLOAT_INT, "MPI_FLOAT_INT", datatype.LocFloat32, MPI_FLOAT, MPI_INT)
	pair(MPI_DOUBLE_INT, "MPI_DOUBLE_INT", datatype.LocFloat64, MPI_DOUBLE, MPI_INT)
	pair(MPI_LONG_INT, "MPI_LONG_INT", datatype.LocInt64, MPI_LONG, MPI_INT)
	pair(MPI_SHORT_INT, "MPI_SHORT_INT", datatype.LocInt16, MPI_SHORT, MPI_INT)
	pair(MPI_LONG_DOUBLE_INT, "MPI_LONG_DOUBLE_INT", datatype.LocLongDouble, MPI_LONG_DOUBLE, MPI_INT)
	pair(MPI_2INT, "MPI_2INT", datatype.LocInt32, MPI_INT, MPI_INT)
	pair(MPI_2INTEGER, "MPI_2INTEGER", datatype.LocInt32, MPI_INTEGER, MPI_INTEGER)
	pair(MPI_2REAL, "MPI_2REAL", datatype.PairFloat32, MPI_REAL, MPI_REAL)
	pair(MPI_2DOUBLE_PRECISION, "MPI_2DOUBLE_PRECISION", datatype.PairFloat64, MPI_DOUBLE_PRECISION, MPI_DOUBLE_PRECISION)
}
