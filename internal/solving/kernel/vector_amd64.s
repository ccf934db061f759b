//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func maxRows(dst *byte, dstStride int, src *View, pairs *Pair, count int, mask *Lanes)
TEXT ·maxRows(SB), NOSPLIT, $0-48
	MOVQ src+16(FP), R8
	MOVQ pairs+24(FP), R9
	MOVQ count+32(FP), R10
	LEAQ (R9)(R10*4), R10
	MOVQ View_Places(R8), R12

	// Each row is addressed from its end, so that the offset in AX counts up to zero.
	MOVQ View_Width(R8), R13
	ADDQ $31, R13
	ANDQ $-32, R13
	MOVQ dst+0(FP), BX
	ADDQ R13, BX
	MOVQ (View_Matrix+Matrix_Cells)(R8), CX
	ADDQ R13, CX
	MOVQ View_Shuffles(R8), R15
	ADDQ R13, R15
	MOVQ mask+40(FP), R11
	ADDQ R13, R11
	NEGQ R13
	MOVQ (View_Matrix+Matrix_Stride)(R8), R8
	MOVQ dstStride+8(FP), R14

pair:
	// DI is the destination row, SI the source row and DX its shuffle.
	MOVWQZX Pair_To(R9), DI
	IMULQ   R14, DI
	ADDQ    BX, DI
	MOVWQZX Pair_From(R9), AX
	MOVWQZX Place_Row(R12)(AX*4), SI
	IMULQ   R8, SI
	ADDQ    CX, SI
	MOVWQZX Place_Shuffle(R12)(AX*4), DX
	IMUL3Q  $const_MaxStride, DX, DX
	ADDQ    R15, DX
	MOVQ    R13, AX
	PCALIGN $32

vector:
	VMOVDQU (SI)(AX*1), Y0
	VPSHUFB (DX)(AX*1), Y0, Y0
	VPAND   (R11)(AX*1), Y0, Y0
	VPMAXUB (DI)(AX*1), Y0, Y0
	VMOVDQU Y0, (DI)(AX*1)
	ADDQ    $32, AX
	JNZ     vector

	ADDQ $4, R9
	CMPQ R9, R10
	JB   pair
	VZEROUPPER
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

// func transpose(dst *byte, dstStride int, src *byte, srcStride int, rows, columns int)
TEXT ·transpose(SB), NOSPLIT, $0-48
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

// func recode(dst, a, b *byte, count int, r *Recoding)
TEXT ·recode(SB), NOSPLIT, $0-40
	MOVQ         dst+0(FP), DI
	MOVQ         a+8(FP), SI
	MOVQ         b+16(FP), BX
	MOVQ         count+24(FP), CX
	MOVQ         r+32(FP), DX
	VPBROADCASTB Recoding_Low(DX), Y8
	VPBROADCASTB Recoding_High(DX), Y9
	VPBROADCASTB Recoding_Within(DX), Y10
	VPBROADCASTB Recoding_Keep(DX), Y11
	VPBROADCASTB Recoding_Below(DX), Y12
	VPBROADCASTB Recoding_Above(DX), Y13
	XORL         AX, AX

vector:
	VMOVDQU   (SI)(AX*1), Y0
	VPMAXUB   (BX)(AX*1), Y0, Y0
	VPBLENDVB Y0, Y13, Y12, Y1
	VPANDN    Y11, Y0, Y2
	VPADDB    Y2, Y1, Y1

	// A cell is within the range if clamping leaves it as it is.
	VPMAXUB   Y8, Y0, Y2
	VPMINUB   Y9, Y2, Y2
	VPCMPEQB  Y0, Y2, Y2
	VPBLENDVB Y2, Y10, Y1, Y1
	VMOVDQU   Y1, (DI)(AX*1)
	ADDQ      $32, AX
	CMPQ      AX, CX
	JB        vector
	VZEROUPPER
	RET
