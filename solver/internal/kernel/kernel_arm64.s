//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func raiseNEON(dst Matrix, src *View, pairs []Pair, columns *Columns)
TEXT ·raiseNEON(SB), NOSPLIT, $0-72
	MOVD dst_Cells_base+0(FP), R0
	MOVD dst_Stride+24(FP), R1
	MOVD src+32(FP), R2
	MOVD pairs_base+40(FP), R3
	MOVD pairs_len+48(FP), R4
	MOVD columns+64(FP), R9
	MOVD (View_Matrix+Matrix_Cells)(R2), R5
	MOVD (View_Matrix+Matrix_Stride)(R2), R6
	MOVD View_Places(R2), R7
	MOVD Columns_Shuffles(R9), R8
	CBZ  R4, done

pair:
	// R10 is the destination's row, R12 the source's, and R13 its shuffle.
	MOVHU Pair_To(R3), R10
	MADD  R1, R0, R10, R10
	MOVHU Pair_From(R3), R11
	ADD   R11<<2, R7, R11
	MOVHU Place_Row(R11), R12
	MADD  R6, R5, R12, R12
	MOVHU Pair_Kind(R3), R14
	ADD   R14<<1, R9, R14
	MOVHU Columns_First(R14), R14
	MOVHU Place_Shuffle(R11), R13
	ADD   R14, R13
	MADD  R1, R8, R13, R13
	MOVD  Columns_Width(R9), R15

vector:
	VLD1.P 32(R12), [V0.B16, V1.B16]
	VLD1.P 32(R13), [V2.B16, V3.B16]
	VLD1   (R10), [V6.B16, V7.B16]
	VTBL   V2.B16, [V0.B16], V0.B16
	VTBL   V3.B16, [V1.B16], V1.B16
	VUMAX  V6.B16, V0.B16, V0.B16
	VUMAX  V7.B16, V1.B16, V1.B16
	VST1.P [V0.B16, V1.B16], 32(R10)
	SUBS   $32, R15
	BGT    vector

	ADD  $Pair__size, R3
	SUBS $1, R4
	BGT  pair

done:
	RET

#define LOAD(a, b, c, d) \
	VLD1.P (R10)(R3), [a.B16]; \
	VLD1.P (R10)(R3), [b.B16]; \
	VLD1.P (R10)(R3), [c.B16]; \
	VLD1.P (R10)(R3), [d.B16]

#define STORE(a, b, c, d) \
	VST1.P [a.B16], (R11)(R1); \
	VST1.P [b.B16], (R11)(R1); \
	VST1.P [c.B16], (R11)(R1); \
	VST1.P [d.B16], (R11)(R1)

#define ZIP(a, b, low, high) \
	VZIP1 b.B16, a.B16, low.B16; \
	VZIP2 b.B16, a.B16, high.B16

// Four rounds of interleaving row i with row i+8 transpose a tile. TWO_ROUNDS starts and ends in V0 to V15.
#define TWO_ROUNDS \
	ZIP(V0, V8, V16, V17);   \
	ZIP(V1, V9, V18, V19);   \
	ZIP(V2, V10, V20, V21);  \
	ZIP(V3, V11, V22, V23);  \
	ZIP(V4, V12, V24, V25);  \
	ZIP(V5, V13, V26, V27);  \
	ZIP(V6, V14, V28, V29);  \
	ZIP(V7, V15, V30, V31);  \
	ZIP(V16, V24, V0, V1);   \
	ZIP(V17, V25, V2, V3);   \
	ZIP(V18, V26, V4, V5);   \
	ZIP(V19, V27, V6, V7);   \
	ZIP(V20, V28, V8, V9);   \
	ZIP(V21, V29, V10, V11); \
	ZIP(V22, V30, V12, V13); \
	ZIP(V23, V31, V14, V15)

// func stripNEON(dst *byte, dstStride int, src *byte, srcStride int, rows, columns int)
TEXT ·stripNEON(SB), NOSPLIT, $0-48
	MOVD dst+0(FP), R0
	MOVD dstStride+8(FP), R1
	MOVD src+16(FP), R2
	MOVD srcStride+24(FP), R3
	MOVD rows+32(FP), R4
	MOVD columns+40(FP), R5

band:
	MOVD R2, R10
	MOVD $0, R6 // the row

tile:
	LOAD(V0, V1, V2, V3)
	LOAD(V4, V5, V6, V7)
	LOAD(V8, V9, V10, V11)
	LOAD(V12, V13, V14, V15)
	TWO_ROUNDS
	TWO_ROUNDS
	ADD R6, R0, R11
	STORE(V0, V1, V2, V3)
	STORE(V4, V5, V6, V7)
	STORE(V8, V9, V10, V11)
	STORE(V12, V13, V14, V15)

	ADD  $16, R6
	CMP  R4, R6
	BLT  tile
	ADD  $16, R2
	ADD  R1<<4, R0
	SUBS $16, R5
	BGT  band
	RET

#define BROADCAST(field, v) \
	MOVBU field(R4), R5; \
	VDUP  R5, v.B16

// func recodeWholeNEON(dst, a, b *byte, count int, r *Recoding)
TEXT ·recodeWholeNEON(SB), NOSPLIT, $0-40
	MOVD dst+0(FP), R0
	MOVD a+8(FP), R1
	MOVD b+16(FP), R2
	MOVD count+24(FP), R3
	MOVD r+32(FP), R4
	BROADCAST(Recoding_Low, V8)
	BROADCAST(Recoding_High, V9)
	BROADCAST(Recoding_Within, V10)
	BROADCAST(Recoding_Keep, V11)
	BROADCAST(Recoding_Flip, V15)
	BROADCAST(Recoding_Below, V12)
	BROADCAST(Recoding_Above, V13)
	VMOVI $128, V14.B16

vector:
	VLD1.P 16(R1), [V0.B16]
	VLD1.P 16(R2), [V1.B16]
	VUMAX  V1.B16, V0.B16, V0.B16
	VCMTST V14.B16, V0.B16, V1.B16
	VBSL   V12.B16, V13.B16, V1.B16
	VAND   V11.B16, V0.B16, V2.B16
	VEOR   V15.B16, V2.B16, V2.B16
	VADD   V2.B16, V1.B16, V1.B16

	// A cell is within the range if clamping leaves it as it is.
	VUMAX  V8.B16, V0.B16, V2.B16
	VUMIN  V9.B16, V2.B16, V2.B16
	VCMEQ  V0.B16, V2.B16, V2.B16
	VBSL   V1.B16, V10.B16, V2.B16
	VST1.P [V2.B16], 16(R0)
	SUBS   $16, R3
	BGT    vector
	RET

// func prefetch(cells []byte, indexes []uint32)
TEXT ·prefetch(SB), NOSPLIT, $0-48
	MOVD cells_base+0(FP), R0
	MOVD indexes_base+24(FP), R1
	MOVD indexes_len+32(FP), R2
	CBZ  R2, done

index:
	MOVWU.P 4(R1), R3
	ADD     R0, R3
	PRFM    (R3), PLDL2KEEP
	SUBS    $1, R2
	BGT     index

done:
	RET
