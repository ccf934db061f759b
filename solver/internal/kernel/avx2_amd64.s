//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func raiseAVX2(dst Matrix, src *View, pairs []Pair, columns *Columns)
TEXT ·raiseAVX2(SB), NOSPLIT, $0-72
	MOVQ dst_Cells_base+0(FP), BX
	MOVQ dst_Stride+24(FP), R14
	MOVQ src+32(FP), R8
	MOVQ pairs_base+40(FP), R9
	MOVQ pairs_len+48(FP), R10
	MOVQ columns+64(FP), R11

	TESTQ  R10, R10
	JZ     done
	IMUL3Q $Pair__size, R10, R10
	ADDQ   R9, R10

	// Each row is addressed from its end, so that the offset in AX counts up to zero.
	MOVQ Columns_Width(R11), R13
	ADDQ $31, R13
	ANDQ $-32, R13
	ADDQ R13, BX
	MOVQ (View_Matrix+Matrix_Cells)(R8), CX
	ADDQ R13, CX
	MOVQ Columns_Shuffles(R11), R15
	ADDQ R13, R15
	NEGQ R13
	MOVQ View_Places(R8), R12
	MOVQ (View_Matrix+Matrix_Stride)(R8), R8

pair:
	// DI is the destination's row, SI the source's, and DX its shuffle.
	MOVWQZX Pair_To(R9), DI
	MOVWQZX Pair_From(R9), AX
	MOVWQZX Pair_Kind(R9), DX
	MOVWQZX Place_Row(R12)(AX*4), SI
	MOVWQZX Columns_First(R11)(DX*2), DX
	ADDW    Place_Shuffle(R12)(AX*4), DX
	IMULQ   R14, DI
	IMULQ   R8, SI
	IMULQ   R14, DX
	ADDQ    BX, DI
	ADDQ    CX, SI
	ADDQ    R15, DX
	MOVQ    R13, AX
	PCALIGN $16

vector:
	VMOVDQU (SI)(AX*1), Y0
	VPSHUFB (DX)(AX*1), Y0, Y0
	VPMAXUB (DI)(AX*1), Y0, Y0
	VMOVDQU Y0, (DI)(AX*1)
	ADDQ    $32, AX
	JNZ     vector

	ADDQ $Pair__size, R9
	CMPQ R9, R10
	JB   pair
	VZEROUPPER

done:
	RET

// LOAD reads the row at SI into a register's low half, and the eighth after it into the high half.
#define LOAD(x, y) \
	VMOVDQU     (SI), x;               \
	VINSERTI128 $1, (SI)(R9*8), y, y;  \
	ADDQ        R9, SI

// STORE writes the two columns that a register holds as the next two rows at DI.
#define STORE(x, y) \
	VPERMQ       $0xD8, y, y;          \
	VMOVDQU      x, (DI);              \
	VEXTRACTI128 $1, y, (DI)(R8*1);    \
	LEAQ         (DI)(R8*2), DI

// ZIP interleaves a and b into low and high.
#define ZIP(unpackLow, unpackHigh, a, b, low, high) \
	unpackLow  b, a, low; \
	unpackHigh b, a, high

// func stripAVX2(dst *byte, dstStride int, src *byte, srcStride int, rows, columns int)
TEXT ·stripAVX2(SB), NOSPLIT, $0-48
	MOVQ dstStride+8(FP), R8
	MOVQ srcStride+24(FP), R9
	XORL R10, R10 // the column

	// BX runs through the next strip, to prefetch it.
	MOVQ  rows+32(FP), BX
	IMULQ R9, BX
	ADDQ  src+16(FP), BX

band:
	MOVQ  src+16(FP), SI
	ADDQ  R10, SI
	MOVQ  R10, R12
	IMULQ R8, R12
	ADDQ  dst+0(FP), R12
	XORL  R11, R11 // the row

tile:
	PREFETCHT1 (BX)
	PREFETCHT1 64(BX)
	PREFETCHT1 128(BX)
	PREFETCHT1 192(BX)
	ADDQ       $256, BX

	LOAD(X0, Y0)
	LOAD(X1, Y1)
	LOAD(X2, Y2)
	LOAD(X3, Y3)
	LOAD(X4, Y4)
	LOAD(X5, Y5)
	LOAD(X6, Y6)
	LOAD(X7, Y7)
	LEAQ (SI)(R9*8), SI

	ZIP(VPUNPCKLBW, VPUNPCKHBW, Y0, Y1, Y8, Y9)
	ZIP(VPUNPCKLBW, VPUNPCKHBW, Y2, Y3, Y10, Y11)
	ZIP(VPUNPCKLBW, VPUNPCKHBW, Y4, Y5, Y12, Y13)
	ZIP(VPUNPCKLBW, VPUNPCKHBW, Y6, Y7, Y14, Y15)
	ZIP(VPUNPCKLWD, VPUNPCKHWD, Y8, Y10, Y0, Y1)
	ZIP(VPUNPCKLWD, VPUNPCKHWD, Y9, Y11, Y2, Y3)
	ZIP(VPUNPCKLWD, VPUNPCKHWD, Y12, Y14, Y4, Y5)
	ZIP(VPUNPCKLWD, VPUNPCKHWD, Y13, Y15, Y6, Y7)
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y0, Y4, Y8, Y9)
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y1, Y5, Y10, Y11)
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y2, Y6, Y12, Y13)
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y3, Y7, Y14, Y15)

	LEAQ (R12)(R11*1), DI
	STORE(X8, Y8)
	STORE(X9, Y9)
	STORE(X10, Y10)
	STORE(X11, Y11)
	STORE(X12, Y12)
	STORE(X13, Y13)
	STORE(X14, Y14)
	STORE(X15, Y15)

	ADDQ $16, R11
	CMPQ R11, rows+32(FP)
	JB   tile
	ADDQ $16, R10
	CMPQ R10, columns+40(FP)
	JB   band
	VZEROUPPER
	RET

// RECODE maps the cells at offset AX. A cell is within the range if clamping leaves it as it is.
#define RECODE(out) \
	VMOVDQU   (SI)(AX*1), Y0;     \
	VPMAXUB   (BX)(AX*1), Y0, Y0; \
	VPBLENDVB Y0, Y13, Y12, Y1;   \
	VPANDN    Y11, Y0, Y2;        \
	VPADDB    Y2, Y1, Y1;         \
	VPMAXUB   Y8, Y0, Y2;         \
	VPMINUB   Y9, Y2, Y2;         \
	VPCMPEQB  Y0, Y2, Y2;         \
	VPBLENDVB Y2, Y10, Y1, out

// func recodeLongAVX2(dst, a, b []byte, r *Recoding)
TEXT ·recodeLongAVX2(SB), NOSPLIT, $0-80
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVQ         a_base+24(FP), SI
	MOVQ         b_base+48(FP), BX
	MOVQ         r+72(FP), DX
	VPBROADCASTB Recoding_Low(DX), Y8
	VPBROADCASTB Recoding_High(DX), Y9
	VPBROADCASTB Recoding_Within(DX), Y10
	VPBROADCASTB Recoding_Keep(DX), Y11
	VPBROADCASTB Recoding_Below(DX), Y12
	VPBROADCASTB Recoding_Above(DX), Y13

	// The last vector overlaps the one before, so it is read first and written last.
	SUBQ $32, CX
	MOVQ CX, AX
	RECODE(Y3)
	XORL AX, AX

vector:
	PREFETCHT0 2048(BX)(AX*1)
	PREFETCHT0 2048(DI)(AX*1)
	RECODE(Y1)
	VMOVDQU Y1, (DI)(AX*1)
	ADDQ    $32, AX
	CMPQ    AX, CX
	JB      vector
	VMOVDQU Y3, (DI)(CX*1)
	VZEROUPPER
	RET

// func prefetch(cells []byte, indexes []uint32)
TEXT ·prefetch(SB), NOSPLIT, $0-48
	MOVQ  cells_base+0(FP), SI
	MOVQ  indexes_base+24(FP), BX
	MOVQ  indexes_len+32(FP), CX
	TESTQ CX, CX
	JZ    done

index:
	MOVL       -4(BX)(CX*4), AX
	PREFETCHT1 (SI)(AX*1)
	DECQ       CX
	JNZ        index

done:
	RET
