//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// CODE is ring.Code for one ring of the position at SI, with a symmetry's digits.
#define CODE(ring, digits, out) \
	MOVBLZX (Position_Mover+ring)(SI), out;    \
	MOVBLZX (Position_Opponent+ring)(SI), R12; \
	MOVWLZX (digits)(out*2), out;              \
	MOVWLZX (digits)(R12*2), R12;              \
	LEAL    (out)(R12*2), out

// func LocateAndPrefetch(l *Layout, indexes []uint32, positions []Position, cells []byte)
TEXT ·LocateAndPrefetch(SB), NOSPLIT, $0-80
	MOVQ  l+0(FP), R9
	MOVQ  indexes_base+8(FP), DI
	MOVQ  positions_base+32(FP), SI
	MOVQ  positions_len+40(FP), R8
	MOVQ  cells_base+56(FP), R10
	LEAQ  ·folded(SB), R11
	TESTQ R8, R8
	JZ    done

position:
	// DX is the middle ring's entry, AX the row's and BX the column's. The digits come first in the tables.
	CODE(1, R11, DX)
	MOVWLZX tables_middleRings(R11)(DX*2), DX
	MOVL    DX, CX
	ANDL    $7, CX
	SHLL    $9, CX
	ADDQ    R11, CX
	CODE(0, CX, AX)
	CODE(2, CX, BX)
	MOVWLZX tables_sideRings(R11)(AX*2), AX
	MOVWLZX tables_sideRings(R11)(BX*2), BX
	MOVL    AX, CX
	CMPL    BX, AX
	CMOVLCS BX, AX
	CMOVLCS CX, BX

	// Split the entries: the ranks stay, the shapes go to CX and R13, and the slab to R12.
	MOVL  AX, CX
	MOVL  BX, R13
	MOVL  DX, R12
	SHRL  $const_rankBits, CX
	SHRL  $const_rankBits, R13
	SHRL  $4, R12
	ANDL  $const_rankMask, AX
	ANDL  $const_rankMask, BX
	TESTL $const_symmetricSlab, DX
	JNZ   symmetric

stored:
	MOVWLZX    tables_widths(R11)(R13*2), R13
	MOVBLZX    (Layout_starts+slabStart_kind)(R9)(R12*8), DX
	IMULL      R13, AX
	IMUL3L     $const_shapes, DX, DX
	ADDL       (Layout_starts+slabStart_start)(R9)(R12*8), BX
	ADDL       CX, DX
	ADDL       BX, AX
	ADDL       Layout_offsets(R9)(DX*4), AX
	MOVL       AX, (DI)
	PREFETCHT1 (R10)(AX*1)
	ADDQ       $4, DI
	ADDQ       $Position__size, SI
	DECQ       R8
	JNZ        position

done:
	RET

symmetric:
	// Find the row that is stored, and give the column the same symmetry.
	MOVBLZX (Layout_starts+slabStart_group)(R9)(R12*8), DX
	IMUL3Q  $Group__size, DX, DX
	LEAQ    ·groups(SB), R14
	ADDQ    R14, DX
	ADDW    tables_firsts(R11)(CX*2), AX
	MOVBLZX (Group_places+place_symmetry)(DX)(AX*4), R14
	MOVWLZX (Group_places+place_number)(DX)(AX*4), AX
	MOVWLZX tables_firsts(R11)(R13*2), DX
	ADDL    BX, DX
	ADDQ    R11, R14
	MOVBLZX tables_turned(R14)(DX*8), DX
	ANDL    $~15, BX
	ORL     DX, BX
	JMP     stored
