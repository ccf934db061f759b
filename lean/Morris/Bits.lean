import Statement

/-! Sets of points as machine words. `Bits.has` says what a word means, and the lemmas say what
each operation does to that meaning, so that no later proof has to look at a bit. -/

namespace Morris

theorem mem_points (p : Point) : p ∈ points := by cases p <;> decide

instance {P : Point → Prop} [DecidablePred P] : Decidable (∀ p, P p) :=
  decidable_of_iff (∀ p ∈ points, P p) (by simp [mem_points])

theorem Point.ctorIdx_lt : ∀ p : Point, p.ctorIdx < 24 := by decide

/-- A set with a bit for each point, in the order of `points`. The top eight bits mean nothing. -/
structure Bits where
  word : UInt32
  deriving DecidableEq

namespace Bits

@[inline] def has (a : Bits) : Men := fun p => 1 &&& (a.word.toNat >>> p.ctorIdx) != 0

@[inline] def empty : Bits := ⟨0⟩
@[inline] def full : Bits := ⟨0xFFFFFF⟩
@[inline] def single (p : Point) : Bits := ⟨(1 : UInt32) <<< p.ctorIdx.toUInt32⟩
@[inline] def union (a b : Bits) : Bits := ⟨a.word ||| b.word⟩
@[inline] def inter (a b : Bits) : Bits := ⟨a.word &&& b.word⟩
@[inline] def minus (a b : Bits) : Bits := ⟨a.word ^^^ (a.word &&& b.word)⟩
@[inline] def isEmpty (a : Bits) : Bool := (a.inter full).word == 0
@[inline] def subset (a b : Bits) : Bool := (a.minus b).isEmpty
@[inline] def disjoint (a b : Bits) : Bool := (a.inter b).isEmpty

def ofList (list : List Point) : Bits := list.foldr (fun p a => (single p).union a) empty

def size (a : Bits) : Nat := (points.foldl (fun n p => n + (a.word >>> p.ctorIdx.toUInt32 &&& 1)) (0 : UInt32)).toNat

variable (a b : Bits) (p q : Point)

theorem has_eq : a.has p = a.word.toNat.testBit p.ctorIdx := rfl

@[simp] theorem has_empty : empty.has p = false := by simp [has_eq, empty]

@[simp] theorem has_single : ∀ p q, (single p).has q = decide (q = p) := by decide +kernel

@[simp] theorem has_union : (a.union b).has p = (a.has p || b.has p) := by simp [has_eq, union]

@[simp] theorem has_inter : (a.inter b).has p = (a.has p && b.has p) := by simp [has_eq, inter]

@[simp] theorem has_minus : (a.minus b).has p = (a.has p && !b.has p) := by
  simp only [has_eq, minus, UInt32.toNat_xor, UInt32.toNat_and, Nat.testBit_xor, Nat.testBit_and]
  cases a.word.toNat.testBit p.ctorIdx <;> simp

@[simp] theorem has_ofList (list : List Point) : (ofList list).has p = decide (p ∈ list) := by
  induction list <;> simp_all [ofList]

theorem isEmpty_iff : a.isEmpty ↔ ∀ p, a.has p = false := by
  have low (i) : (a.inter full).word.toNat.testBit i = (a.word.toNat.testBit i && decide (i < 24)) := by
    rw [← Nat.testBit_two_pow_sub_one, ← Nat.testBit_and]; rfl
  have onto : ∀ i < 24, (Point.ofNat i).ctorIdx = i := by decide
  rw [isEmpty, beq_iff_eq, ← UInt32.toNat_inj]
  constructor
  · intro zero p
    simpa [zero, p.ctorIdx_lt, has_eq] using (low p.ctorIdx).symm
  · refine fun none => Nat.eq_of_testBit_eq fun i => ?_
    have := none (.ofNat i)
    by_cases h : i < 24 <;> simp_all [has_eq]

theorem subset_iff : a.subset b ↔ ∀ p, a.has p → b.has p := by simp [subset, isEmpty_iff]

theorem disjoint_iff : a.disjoint b ↔ ∀ p, a.has p → b.has p = false := by simp [disjoint, isEmpty_iff]

theorem size_eq : a.size = count a.has := by
  have bit (p : Point) : (a.word >>> p.ctorIdx.toUInt32 &&& 1).toNat = if a.has p then 1 else 0 := by
    have : p.ctorIdx % 32 = p.ctorIdx := by have := p.ctorIdx_lt; omega
    simp [has, this]
    split <;> omega
  have sum (list : List Point) (n : UInt32) (small : n.toNat + list.length < 99) :
      (list.foldl (fun n p => n + (a.word >>> p.ctorIdx.toUInt32 &&& 1)) n).toNat = n.toNat + list.countP a.has := by
    induction list generalizing n with
    | nil => rfl
    | cons p list ih =>
      rw [List.length_cons] at small
      rw [List.foldl_cons, ih, List.countP_cons] <;> rw [UInt32.toNat_add, bit] <;> split <;> omega
  simpa [size, count] using sum points 0 (by decide)

end Bits
end Morris
