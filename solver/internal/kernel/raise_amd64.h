// The body of the Raise kernel, for vectors of any SIZE. It expects dst's cells in BX and its
// stride in R14, the View in R8, the pairs in R9, their number in R10, and the Columns in R11.

	TESTQ  R10, R10
	JZ     done
	IMUL3Q $Pair__size, R10, R10
	ADDQ   R9, R10

	// Each row is addressed from its end, so that the offset in AX counts up to zero.
	MOVQ Columns_Width(R11), R13
	ADDQ $(SIZE-1), R13
	ANDQ $-SIZE, R13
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
	MOVE    (SI)(AX*1), V0
	VPSHUFB (DX)(AX*1), V0, V0
	VPMAXUB (DI)(AX*1), V0, V0
	MOVE    V0, (DI)(AX*1)
	ADDQ    $SIZE, AX
	JNZ     vector

	ADDQ $Pair__size, R9
	CMPQ R9, R10
	JB   pair
	VZEROUPPER

done:
	RET
