import Morris.Mirror

/-! The image of a set under a product of mirrors, by one look-up for each ring. -/

namespace Morris

def product : List Mirror → Point → Point
  | [], p => p
  | m :: rest, p => m.apply (product rest p)

theorem Covered.of_product {rules listed} {s : Sides} (mirrors)
    (h : Covered rules listed (s.map (product mirrors))) : Covered rules listed s := by
  induction mirrors generalizing s with
  | nil => exact h
  | cons m rest ih => exact .mirrored m (ih h)

/-- The images of all 256 ways to stand men on one ring. -/
def ringImages (f : Point → Point) (ring : Nat) : Array Bits :=
  let targets := points.filter fun p => (f p).ctorIdx / 8 = ring
  .ofFn fun byte : Fin 256 => .ofList (targets.filter fun p => byte.val.testBit ((f p).ctorIdx % 8))

theorem has_ringImages (f ring) (a : Bits) (p) :
    ((ringImages f ring).getD (a.word.toNat >>> (8 * ring) % 2 ^ 8) .empty).has p =
      (a.has (f p) && (f p).ctorIdx / 8 = ring) := by
  have small : a.word.toNat >>> (8 * ring) % 2 ^ 8 < 256 := Nat.mod_lt _ (by decide)
  simp only [ringImages, Array.getD, Array.size_ofFn, small, dite_true, Array.getInternal_eq_getElem,
    Array.getElem_ofFn, Bits.has_ofList, Nat.testBit_mod_two_pow, Nat.testBit_shiftRight]
  by_cases h : (f p).ctorIdx / 8 = ring
  · subst h; simp [mem_points, Nat.div_add_mod, Nat.mod_lt, Bits.has_eq]
  · simp [h]

structure Symmetry where
  (outer middle inner : Array Bits)
  valid : ∃ mirrors, let f := product mirrors
    outer = ringImages f 0 ∧ middle = ringImages f 1 ∧ inner = ringImages f 2

def symmetries : List Symmetry :=
  let mirrors : List Mirror := [.sideways, .upsideDown, .diagonal, .insideOut]
  (mirrors.foldl (fun all m => all ++ all.map (m :: ·)) [[]]).map fun mirrors =>
    let f := product mirrors
    ⟨ringImages f 0, ringImages f 1, ringImages f 2, mirrors, rfl, rfl, rfl⟩

@[inline] def Symmetry.image (y : Symmetry) (a : Bits) : Bits :=
  ((y.outer.getD a.word.toUInt8.toNat .empty).union
    (y.middle.getD (a.word >>> 8).toUInt8.toNat .empty)).union
    (y.inner.getD (a.word >>> 16).toUInt8.toNat .empty)

theorem Symmetry.has_image (y : Symmetry) : ∃ mirrors, ∀ a, (y.image a).has = a.has ∘ product mirrors := by
  have ⟨mirrors, outer, middle, inner⟩ := y.valid
  refine ⟨mirrors, fun a => funext fun p => ?_⟩
  have ring := fun ring => has_ringImages (product mirrors) ring a p
  have small := (product mirrors p).ctorIdx_lt
  rw [image, Bits.has_union, Bits.has_union, outer, middle, inner]
  refine (congr (congrArg or (congr (congrArg or (ring 0)) (ring 1))) (ring 2)).trans ?_
  cases h : a.has (product mirrors p) <;> simp [h]
  omega

end Morris
