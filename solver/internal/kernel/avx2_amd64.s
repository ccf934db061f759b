//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// RAISE does the vector at an offset in a row. The others do so many vectors from there on.
#define RAISE(at) \
	VMOVDQU at(SI), Y0;     \
	VPSHUFB at(DX), Y0, Y0; \
	VPMAXUB at(DI), Y0, Y0; \
	VMOVDQU Y0, at(DI)
#define RAISE2(at) RAISE(at); RAISE((at+32))
#define RAISE3(at) RAISE2(at); RAISE((at+64))
#define RAISE6(at) RAISE3(at); RAISE3((at+96))
#define RAISE9(at) RAISE6(at); RAISE3((at+192))
#define RAISE14(at) RAISE9(at); RAISE3((at+288)); RAISE2((at+384))
#define RAISE18(at) RAISE9(at); RAISE9((at+288))

// SOURCE points SI at the source's row for a pair, and leaves that row's number in AX.
#define SOURCE(pair) \
	MOVWQZX Pair_From(pair), AX;      \
	MOVWQZX Place_Row(R12)(AX*4), SI; \
	IMULQ   R8, SI;                   \
	ADDQ    CX, SI

// AHEAD points SI at the row that is needed twenty pairs on. A symmetry shuffles the rows, so the processor cannot foresee them.
#define AHEAD \
	LEAQ    (20*Pair__size)(R9), DX; \
	CMPQ    DX, R10;                 \
	CMOVQCC R9, DX;                  \
	SOURCE(DX)

// These prefetch so many cache lines of that row. Short rows lie so close together that it would not pay.
#define LINES2(at) PREFETCHT0 at(SI); PREFETCHT0 (at+64)(SI)
#define FETCH0 NOP
#define FETCH4 AHEAD; LINES2(0); LINES2(128)
#define FETCH5 FETCH4; PREFETCHT0 256(SI)
#define FETCH8 FETCH4; LINES2(256); LINES2(384)
#define FETCH10 FETCH8; LINES2(512)

// PAIRS does all pairs from R9 up to R10, if a row has no more than so many vectors. DI is the destination's row, SI the source's, and DX its shuffle.
#define PAIRS(vectors, row, fetch, loop, wider) \
	CMPQ    R13, $(32*vectors);           \
	JA      wider;                        \
loop:                                     \
	fetch;                                \
	SOURCE(R9);                           \
	MOVWQZX Pair_To(R9), DI;              \
	MOVWQZX Pair_Kind(R9), DX;            \
	MOVWQZX Columns_First(R11)(DX*2), DX; \
	ADDW    Place_Shuffle(R12)(AX*4), DX; \
	IMULQ   R14, DI;                      \
	IMULQ   R14, DX;                      \
	ADDQ    BX, DI;                       \
	ADDQ    R15, DX;                      \
	row(0);                               \
	ADDQ    $Pair__size, R9;              \
	CMPQ    R9, R10;                      \
	JB      loop;                         \
	JMP     done;                         \
wider:

// func raiseAVX2(dst Matrix, src *View, pairs []Pair, columns *Columns)
TEXT ·raiseAVX2(SB), NOSPLIT, $0-72
	MOVQ  dst_Cells_base+0(FP), BX
	MOVQ  dst_Stride+24(FP), R14
	MOVQ  src+32(FP), R8
	MOVQ  pairs_base+40(FP), R9
	MOVQ  pairs_len+48(FP), R10
	MOVQ  columns+64(FP), R11
	MOVQ  Columns_Width(R11), R13
	MOVQ  Columns_Shuffles(R11), R15
	MOVQ  (View_Matrix+Matrix_Cells)(R8), CX
	MOVQ  View_Places(R8), R12
	MOVQ  (View_Matrix+Matrix_Stride)(R8), R8
	TESTQ R10, R10
	JZ    done
	IMULQ $Pair__size, R10
	ADDQ  R9, R10

	// A ring's shapes have few widths, and each gets a loop of its own.
	PAIRS(1, RAISE, FETCH0, width28, above28)
	PAIRS(2, RAISE2, FETCH0, width56, above56)
	PAIRS(3, RAISE3, FETCH0, width70, above70)
	PAIRS(6, RAISE6, FETCH4, width168, above168)
	PAIRS(9, RAISE9, FETCH5, width280, above280)
	PAIRS(14, RAISE14, FETCH8, width420, above420)
	PAIRS(18, RAISE18, FETCH10, width560, above560)

done:
	VZEROUPPER
	RET

// LOAD reads the row at SI into a register's low half, and the 16th after it into the high half.
#define LOAD(x, y) \
	VMOVDQU     (SI), x;               \
	VINSERTI128 $1, (SI)(R13*1), y, y; \
	ADDQ        R9, SI

// ZIP interleaves a and b. The low half goes to out, and the high half replaces b.
#define ZIP(unpackLow, unpackHigh, a, b, out) \
	unpackLow  b, a, out; \
	unpackHigh b, a, b

// EIGHT transposes the next eight rows, in nine registers. They then hold two columns each, in the order f, b, g, e, a, c, i, h.
#define EIGHT(a, b, c, d, e, f, g, h, i) \
	ZIP(VPUNPCKLBW, VPUNPCKHBW, a, b, i); \
	ZIP(VPUNPCKLBW, VPUNPCKHBW, c, d, a); \
	ZIP(VPUNPCKLBW, VPUNPCKHBW, e, f, c); \
	ZIP(VPUNPCKLBW, VPUNPCKHBW, g, h, e); \
	ZIP(VPUNPCKLWD, VPUNPCKHWD, i, a, g); \
	ZIP(VPUNPCKLWD, VPUNPCKHWD, b, d, i); \
	ZIP(VPUNPCKLWD, VPUNPCKHWD, c, e, b); \
	ZIP(VPUNPCKLWD, VPUNPCKHWD, f, h, c); \
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, g, b, f); \
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, a, e, g); \
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, i, c, a); \
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, d, h, i)

// STORE joins two columns of the upper eight rows with those of the lower, and writes them as the next two rows at DI.
#define STORE(upper, lower) \
	ZIP(VPUNPCKLQDQ, VPUNPCKHQDQ, upper, lower, Y10); \
	VMOVDQU Y10, (DI);                                \
	VMOVDQU lower, (DI)(R8*1);                        \
	LEAQ    (DI)(R8*2), DI

// func stripAVX2(dst *byte, dstStride int, src *byte, srcStride int, rows, columns int)
TEXT ·stripAVX2(SB), NOSPLIT, $32-48
	MOVQ dstStride+8(FP), R8
	MOVQ srcStride+24(FP), R9
	IMUL3Q $16, R9, R13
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

tile: // of 32 rows by 16 columns
	PREFETCHT0 0(BX)
	PREFETCHT0 64(BX)
	PREFETCHT0 128(BX)
	PREFETCHT0 192(BX)
	PREFETCHT0 256(BX)
	PREFETCHT0 320(BX)
	PREFETCHT0 384(BX)
	PREFETCHT0 448(BX)
	ADDQ       $512, BX

	LOAD(X0, Y0)
	LOAD(X1, Y1)
	LOAD(X2, Y2)
	LOAD(X3, Y3)
	LOAD(X4, Y4)
	LOAD(X5, Y5)
	LOAD(X6, Y6)
	LOAD(X7, Y7)
	EIGHT(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8)
	VMOVDQU Y7, (SP) // there is one register too few
	LOAD(X3, Y3)
	LOAD(X7, Y7)
	LOAD(X9, Y9)
	LOAD(X10, Y10)
	LOAD(X11, Y11)
	LOAD(X12, Y12)
	LOAD(X13, Y13)
	LOAD(X14, Y14)
	EIGHT(Y3, Y7, Y9, Y10, Y11, Y12, Y13, Y14, Y15)
	ADDQ R13, SI

	LEAQ    (R12)(R11*1), DI
	STORE(Y5, Y12)
	STORE(Y1, Y7)
	STORE(Y6, Y13)
	STORE(Y4, Y11)
	STORE(Y0, Y3)
	STORE(Y2, Y9)
	STORE(Y8, Y15)
	VMOVDQU (SP), Y7
	STORE(Y7, Y14)

	ADDQ $32, R11
	CMPQ R11, rows+32(FP)
	JB   tile
	ADDQ $16, R10
	CMPQ R10, columns+40(FP)
	JB   band
	VZEROUPPER
	RET

// RECODE maps the cells at an offset. A cell is within the range if clamping leaves it as it is.
#define RECODE(at) \
	VMOVDQU   (SI)(at*1), Y0;     \
	VPMAXUB   (BX)(at*1), Y0, Y0; \
	VPBLENDVB Y0, Y13, Y12, Y1;   \
	VPAND     Y11, Y0, Y2;        \
	VPXOR     Y14, Y2, Y2;        \
	VPADDB    Y2, Y1, Y1;         \
	VPMAXUB   Y8, Y0, Y2;         \
	VPMINUB   Y9, Y2, Y2;         \
	VPCMPEQB  Y0, Y2, Y2;         \
	VPBLENDVB Y2, Y10, Y1, Y1;    \
	VMOVDQU   Y1, (DI)(at*1)

// func recodeWideAVX2(dst, a, b Matrix, rows []Pair, r *Recoding)
TEXT ·recodeWideAVX2(SB), NOSPLIT, $0-128
	MOVQ         dst_Cells_base+0(FP), DI
	MOVQ         dst_Stride+24(FP), R8
	MOVQ         b_Cells_base+64(FP), BX
	MOVQ         rows_base+96(FP), R9
	MOVQ         rows_len+104(FP), R10
	MOVQ         r+120(FP), DX
	VPBROADCASTB Recoding_Low(DX), Y8
	VPBROADCASTB Recoding_High(DX), Y9
	VPBROADCASTB Recoding_Within(DX), Y10
	VPBROADCASTB Recoding_Keep(DX), Y11
	VPBROADCASTB Recoding_Below(DX), Y12
	VPBROADCASTB Recoding_Above(DX), Y13
	VPBROADCASTB Recoding_Flip(DX), Y14
	LEAQ         -32(R8), CX // the last vector overlaps the one before

row:
	MOVWQZX Pair_From(R9), SI
	IMULQ   a_Stride+56(FP), SI
	ADDQ    a_Cells_base+32(FP), SI
	XORL    AX, AX

vector:
	PREFETCHT0 2048(BX)(AX*1)
	PREFETCHT0 2048(DI)(AX*1)
	RECODE(AX)
	ADDQ $32, AX
	CMPQ AX, CX
	JB   vector
	RECODE(CX)

	ADDQ R8, DI
	ADDQ b_Stride+88(FP), BX
	ADDQ $Pair__size, R9
	DECQ R10
	JNZ  row
	VZEROUPPER
	RET

// func mismatchAVX2(a, b []byte) int
TEXT ·mismatchAVX2(SB), NOSPLIT, $0-56
	MOVQ a_base+0(FP), SI
	MOVQ a_len+8(FP), CX
	MOVQ b_base+24(FP), DI
	MOVQ $-32, AX

vector:
	ADDQ       $32, AX
	CMPQ       AX, CX
	JAE        done
	PREFETCHT0 2048(SI)(AX*1)
	VMOVDQU    (SI)(AX*1), Y0
	VPCMPEQB   (DI)(AX*1), Y0, Y0
	VPMOVMSKB  Y0, DX
	INCL       DX // which carries up to the first cell that differs
	JZ         vector
	BSFL       DX, DX
	ADDQ       DX, AX

done:
	CMPQ    AX, CX
	CMOVQHI CX, AX
	MOVQ    AX, ret+48(FP)
	VZEROUPPER
	RET
