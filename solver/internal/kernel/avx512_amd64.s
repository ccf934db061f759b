//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define SIZE 64
#define MOVE VMOVDQU64
#define V0 Z0

// func raiseWideAVX512(dst Matrix, src *View, pairs []Pair, columns *Columns)
TEXT ·raiseWideAVX512(SB), NOSPLIT, $0-72
	MOVQ dst_Cells_base+0(FP), BX
	MOVQ dst_Stride+24(FP), R14
	MOVQ src+32(FP), R8
	MOVQ pairs_base+40(FP), R9
	MOVQ pairs_len+48(FP), R10
	MOVQ columns+64(FP), R11

#include "raise_amd64.h"

// LOAD fills a register's quarters from the row at SI and from the 16th, 32nd and 48th after it.
#define LOAD(x, z) \
	VMOVDQU      (SI), x;               \
	VINSERTI32X4 $1, (SI)(R10*1), z, z; \
	VINSERTI32X4 $2, (SI)(R10*2), z, z; \
	VINSERTI32X4 $3, (SI)(R11*1), z, z; \
	PREFETCHT0   (BX);                  \
	ADDQ         $64, BX;               \
	ADDQ         R9, SI

// STORE writes a row, and prefetches the one that the next tile writes in its place.
#define STORE(z) \
	VMOVDQU64  z, (DI);     \
	PREFETCHT0 (DI)(R13*1); \
	ADDQ       R8, DI

#define ZIP(a, b, low, high) \
	VPUNPCKLBW b, a, low; \
	VPUNPCKHBW b, a, high

// Four rounds of interleaving row i with row i+8 transpose a tile. TWO_ROUNDS starts and ends in Z0 to Z15.
#define TWO_ROUNDS \
	ZIP(Z0, Z8, Z16, Z17); \
	ZIP(Z1, Z9, Z18, Z19); \
	ZIP(Z2, Z10, Z20, Z21); \
	ZIP(Z3, Z11, Z22, Z23); \
	ZIP(Z4, Z12, Z24, Z25); \
	ZIP(Z5, Z13, Z26, Z27); \
	ZIP(Z6, Z14, Z28, Z29); \
	ZIP(Z7, Z15, Z30, Z31); \
	ZIP(Z16, Z24, Z0, Z1); \
	ZIP(Z17, Z25, Z2, Z3); \
	ZIP(Z18, Z26, Z4, Z5); \
	ZIP(Z19, Z27, Z6, Z7); \
	ZIP(Z20, Z28, Z8, Z9); \
	ZIP(Z21, Z29, Z10, Z11); \
	ZIP(Z22, Z30, Z12, Z13); \
	ZIP(Z23, Z31, Z14, Z15)

// func stripAVX512(dst *byte, dstStride int, src *byte, srcStride int, columns int)
TEXT ·stripAVX512(SB), NOSPLIT, $0-40
	MOVQ   dst+0(FP), DI
	MOVQ   dstStride+8(FP), R8
	MOVQ   src+16(FP), R12
	MOVQ   srcStride+24(FP), R9
	MOVQ   columns+32(FP), CX
	IMUL3Q $16, R9, R10
	IMUL3Q $48, R9, R11
	IMUL3Q $16, R8, R13
	LEAQ   (R12)(R10*4), BX // runs through the next strip, to prefetch it

tile:
	MOVQ R12, SI
	LOAD(X0, Z0)
	LOAD(X1, Z1)
	LOAD(X2, Z2)
	LOAD(X3, Z3)
	LOAD(X4, Z4)
	LOAD(X5, Z5)
	LOAD(X6, Z6)
	LOAD(X7, Z7)
	LOAD(X8, Z8)
	LOAD(X9, Z9)
	LOAD(X10, Z10)
	LOAD(X11, Z11)
	LOAD(X12, Z12)
	LOAD(X13, Z13)
	LOAD(X14, Z14)
	LOAD(X15, Z15)
	TWO_ROUNDS
	TWO_ROUNDS
	STORE(Z0)
	STORE(Z1)
	STORE(Z2)
	STORE(Z3)
	STORE(Z4)
	STORE(Z5)
	STORE(Z6)
	STORE(Z7)
	STORE(Z8)
	STORE(Z9)
	STORE(Z10)
	STORE(Z11)
	STORE(Z12)
	STORE(Z13)
	STORE(Z14)
	STORE(Z15)
	ADDQ $16, R12
	SUBQ $16, CX
	JG   tile
	VZEROUPPER
	RET

// RECODE maps the cells at offset AX into Z1.
#define RECODE \
	VMOVDQU64 (SI)(AX*1), Z0;     \
	VPMAXUB   (BX)(AX*1), Z0, Z0; \
	VPMOVB2M  Z0, K1;             \
	VPANDNQ   Z11, Z0, Z2;        \
	VPADDB    Z2, Z12, Z1;        \
	VPADDB    Z2, Z13, K1, Z1;    \
	VPCMPUB   $5, Z8, Z0, K1;     \
	VPCMPUB   $2, Z9, Z0, K1, K1; \
	VMOVDQU8  Z10, K1, Z1

// func recodeAVX512(dst, a, b []byte, r *Recoding)
TEXT ·recodeAVX512(SB), NOSPLIT, $0-80
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVQ         a_base+24(FP), SI
	MOVQ         b_base+48(FP), BX
	MOVQ         r+72(FP), DX
	VPBROADCASTB Recoding_Low(DX), Z8
	VPBROADCASTB Recoding_High(DX), Z9
	VPBROADCASTB Recoding_Within(DX), Z10
	VPBROADCASTB Recoding_Keep(DX), Z11
	VPBROADCASTB Recoding_Below(DX), Z12
	VPBROADCASTB Recoding_Above(DX), Z13
	XORL         AX, AX

vector:
	PREFETCHT0 2048(BX)(AX*1)
	PREFETCHT0 2048(DI)(AX*1)
	RECODE
	CMPQ      CX, $64
	JLE       last
	VMOVDQU64 Z1, (DI)(AX*1)
	ADDQ      $64, AX
	SUBQ      $64, CX
	JMP       vector

last:
	MOVQ     $-1, DX
	BZHIQ    CX, DX, DX
	KMOVQ    DX, K1
	VMOVDQU8 Z1, K1, (DI)(AX*1)
	VZEROUPPER
	RET
