import Morris.Bits
import Morris.Game

/-! Moves on machine words, and the proof that they are exactly those of the statement. -/

namespace Morris

def linesThrough (p : Point) : List (List Point) := lines.filter (p ∈ ·)

/-- A way to land a man, with the two lines through its target. A placement has an empty source. -/
structure Step where
  (source target row column : Bits)

namespace Step

def of (source : Bits) (q : Point) : Step :=
  ⟨source, .single q, .ofList ((linesThrough q).getD 0 []), .ofList ((linesThrough q).getD 1 [])⟩

@[inline] def fits (s : Step) (men others : Bits) : Bool :=
  ((s.source.minus men).union (s.target.inter (men.union others))).isEmpty

@[inline] def apply (s : Step) (men : Bits) : Bits := (men.minus s.source).union s.target

/-- The captures that the step earns, given the mover's men after it. -/
@[inline] def due (s : Step) (rules : Rules) (men : Bits) : Nat :=
  if s.row.subset men then (if s.column.subset men && rules.doubleCapture then 2 else 1)
  else if s.column.subset men then 1 else 0

variable {rules : Rules} {s : Step} {men others source : Bits} {p q : Point}

theorem fits_iff : s.fits men others ↔
    (∀ p, s.source.has p → men.has p) ∧ ∀ p, s.target.has p → ¬men.has p ∧ ¬others.has p := by
  simp [fits, Bits.isEmpty_iff, forall_and]

theorem fits_place : (of .empty q).fits men others ↔ ¬men.has q ∧ ¬others.has q := by simp [fits_iff, of]

theorem fits_shift : (of (.single p) q).fits men others ↔ men.has p ∧ ¬men.has q ∧ ¬others.has q := by
  simp [fits_iff, of]

theorem apply_place : ((of .empty q).apply men).has = add men.has q := by
  funext r; simp [apply, of, add]

theorem apply_shift : ((of (.single p) q).apply men).has = add (remove men.has p) q := by
  funext r; simp [apply, of, add, remove]

theorem due_le : s.due rules men < 3 := by unfold due; repeat' split <;> try omega

theorem due_eq : (of source q).due rules men = earned rules men.has q := by
  have two : ∀ q, linesThrough q = [(linesThrough q).getD 0 [], (linesThrough q).getD 1 []] := by
    decide +kernel
  have : mills men.has q = (linesThrough q).countP fun line => (Bits.ofList line).subset men := by
    rw [mills, linesThrough, List.countP_filter]
    exact List.countP_congr (by simp [Bits.subset_iff, and_comm])
  rw [earned, this, two q]
  simp only [due, of, List.countP_cons, List.countP_nil]
  grind

end Step

instance (p q) : Decidable (Follows p q) := inferInstanceAs (Decidable (∃ line ∈ lines, [p, q] <:+: line))

instance (p q) : Decidable (Adjacent p q) := inferInstanceAs (Decidable (_ ∨ _))

def shifts (allowed : Point → Point → Bool) : List Step :=
  points.flatMap fun p => (points.filter (allowed p)).map (.of (.single p))

def placements : List Step := points.map (.of .empty)
def slides : List Step := shifts (Adjacent · ·)
def flights : List Step := shifts fun _ _ => true

/-- The steps that a side may try with so many men on the board and in hand. -/
def steps (size hand : Nat) : List Step :=
  if size + hand < 3 then [] else if hand > 0 then placements else if size = 3 then flights else slides

theorem mem_steps {s size hand} : s ∈ steps size hand ↔ size + hand ≥ 3 ∧
    (hand > 0 ∧ (∃ q, .of .empty q = s) ∨ hand = 0 ∧ ∃ p q, (size = 3 ∨ Adjacent p q) ∧ .of (.single p) q = s) := by
  unfold steps
  split
  · simp; omega
  have enough : size + hand ≥ 3 := by omega
  split
  · have : hand ≠ 0 := by omega
    simp [placements, mem_points, *]
  have : hand = 0 := by omega
  split <;> simp_all [flights, slides, shifts, mem_points]

def lineSets : List Bits := lines.map .ofList

def inMills (men : Bits) : Bits :=
  lineSets.foldl (fun found line => if line.subset men then found.union line else found) .empty

theorem has_inMills {men p} : (inMills men).has p ↔ mills men.has p ≠ 0 := by
  have (sets : List Bits) (found : Bits) :
      (sets.foldl (fun found line => if line.subset men then found.union line else found) found).has p ↔
        found.has p ∨ ∃ line ∈ sets, line.has p ∧ line.subset men := by
    induction sets generalizing found with
    | nil => simp
    | cons line sets ih => rw [List.foldl_cons, ih]; split <;> simp [*, or_assoc]
  rw [inMills, this, mills, ← Nat.pos_iff_ne_zero, List.countP_pos_iff]
  simp only [lineSets, Bits.subset_iff, List.mem_map, Bits.has_empty]
  grind [Bits.has_ofList]

def takeable (rules : Rules) (men : Bits) : Bits :=
  let loose := men.minus (inMills men)
  if loose.isEmpty && !rules.safeMills then men else loose

theorem has_takeable {rules men p} : (takeable rules men).has p ↔ Takeable rules men.has p := by
  have loose (p) : (men.minus (inMills men)).has p ↔ men.has p ∧ mills men.has p = 0 := by
    simp [← Bool.not_eq_true, has_inMills]
  have none := (men.minus (inMills men)).isEmpty_iff
  simp only [takeable, Takeable]
  grind

/-- What may be left of some men after so many captures. -/
def captures (rules : Rules) : Nat → Bits → List Bits
  | 0, men => [men]
  | n + 1, men =>
    let victims := takeable rules men
    if victims.isEmpty then [men]
    else (points.filter victims.has).flatMap fun p => captures rules n (men.minus (.single p))

theorem takes_iff {rules n} {men : Bits} {left} :
    Takes rules n men.has left ↔ ∃ a ∈ captures rules n men, a.has = left := by
  induction n generalizing men with
  | zero => exact ⟨fun | .done => by simp [captures], by simp [captures]; rintro rfl; exact .done⟩
  | succ n ih =>
    have removed (p) : remove men.has p = (men.minus (.single p)).has := by funext q; simp [remove]
    have none : (takeable rules men).isEmpty ↔ ∀ p, ¬Takeable rules men.has p := by
      simp [Bits.isEmpty_iff, ← has_takeable]
    have unfolded : Takes rules (n + 1) men.has left ↔ (∀ p, ¬Takeable rules men.has p) ∧ men.has = left ∨
        ∃ p, Takeable rules men.has p ∧ Takes rules n (remove men.has p) left :=
      ⟨fun | .unable h => .inl ⟨h, rfl⟩ | .take h rest => .inr ⟨_, h, rest⟩,
        fun | .inl ⟨h, same⟩ => same ▸ .unable h | .inr ⟨_, h, rest⟩ => .take h rest⟩
    simp only [unfolded, removed, ih, captures]
    split
    · have := none.1 ‹_›
      simp [this]
    · simp only [List.mem_flatMap, List.mem_filter, mem_points, has_takeable]
      grind

/-- The position in which a side with `men` and `hand` is to move. -/
def sides (men : Bits) (hand : Nat) (others : Bits) (otherHand : Nat) : Sides :=
  (⟨men.has, hand⟩, ⟨others.has, otherHand⟩)

theorem turn_iff {rules men hand others otherHand t} :
    Turn rules (sides men hand others otherHand) t ↔
      ∃ s ∈ steps men.size hand, s.fits men others ∧
        ∃ left ∈ captures rules (s.due rules (s.apply men)) others,
          sides left otherHand (s.apply men) (hand - 1) = t := by
  simp only [mem_steps, Bits.size_eq]
  constructor
  · obtain ⟨⟨left, _⟩, after⟩ := t
    rintro ⟨enough, same, q, lands, takes⟩
    obtain ⟨left, taken, rfl⟩ := takes_iff.1 takes
    dsimp only [sides] at *
    subst same
    cases lands with
    | place a b =>
      exact ⟨_, ⟨enough, .inl ⟨by omega, q, rfl⟩⟩, Step.fits_place.2 ⟨a, b⟩, left,
        by rwa [Step.due_eq, Step.apply_place], by rw [Step.apply_place]; rfl⟩
    | slide a b c d =>
      exact ⟨_, ⟨enough, .inr ⟨rfl, _, q, .inr d, rfl⟩⟩, Step.fits_shift.2 ⟨a, b, c⟩, left,
        by rwa [Step.due_eq, Step.apply_shift], by rw [Step.apply_shift]⟩
    | fly a b c d =>
      exact ⟨_, ⟨enough, .inr ⟨rfl, _, q, .inl d, rfl⟩⟩, Step.fits_shift.2 ⟨a, b, c⟩, left,
        by rwa [Step.due_eq, Step.apply_shift], by rw [Step.apply_shift]⟩
  · rintro ⟨_, ⟨enough, ⟨some, q, rfl⟩ | ⟨rfl, p, q, how, rfl⟩⟩, fits, left, taken, rfl⟩ <;>
      refine ⟨enough, rfl, q, ?_, takes_iff.2 ⟨left, Step.due_eq ▸ taken, rfl⟩⟩ <;>
      simp only [sides, Step.apply_place, Step.apply_shift]
    · have ⟨a, b⟩ := Step.fits_place.1 fits
      obtain ⟨n, rfl⟩ := Nat.exists_eq_add_one.2 some
      exact .place a b
    · have ⟨a, b, c⟩ := Step.fits_shift.1 fits
      exact how.elim (.fly a b c) (.slide a b c)

def lost (men : Bits) (hand : Nat) (others : Bits) : Bool :=
  (steps men.size hand).all fun s => !s.fits men others

theorem lost_iff {rules men hand others otherHand} :
    lost men hand others ↔ ∀ t, ¬Turn rules (sides men hand others otherHand) t := by
  have possible (n) : ∀ men, ∃ left, left ∈ captures rules n men := by
    induction n with
    | zero => simp [captures]
    | succ n ih =>
      intro men
      simp only [captures]
      split
      · simp
      · rename_i some
        have ⟨p, victim⟩ : ∃ p, (takeable rules men).has p := by simpa [Bits.isEmpty_iff] using some
        exact (ih _).imp fun _ h => List.mem_flatMap.2 ⟨p, List.mem_filter.2 ⟨mem_points p, victim⟩, h⟩
  simp only [lost, turn_iff, List.all_eq_true]
  constructor
  · rintro none _ ⟨s, listed, fits, _⟩
    simpa [fits] using none s listed
  · intro none s listed
    have ⟨left, taken⟩ := possible (s.due rules (s.apply men)) others
    simpa using fun fits => none _ ⟨s, listed, fits, left, taken, rfl⟩

end Morris
