import Morris.Bits
import Morris.Game

/-! The rules do not change in a mirror, so a list need hold only one image of each position. -/

namespace Morris

/-- Four symmetries, each its own inverse, whose products are all 16. -/
inductive Mirror | sideways | upsideDown | diagonal | insideOut

def Mirror.apply (m : Mirror) (p : Point) : Point :=
  let (ring, place) := (p.ctorIdx / 8, p.ctorIdx % 8)
  .ofNat <| match m with
    | sideways => 8 * ring + (10 - place) % 8
    | upsideDown => 8 * ring + (14 - place) % 8
    | diagonal => 8 * ring + (8 - place) % 8
    | insideOut => 8 * (2 - ring) + place

def Side.map (s : Side) (f : Point → Point) : Side := ⟨s.men ∘ f, s.hand⟩

def Sides.map (s : Sides) (f : Point → Point) : Sides := (s.1.map f, s.2.map f)

namespace Mirror

variable (m : Mirror) {rules : Rules} {men : Men} {p q : Point}

@[simp] theorem twice : ∀ p, m.apply (m.apply p) = p := by cases m <;> decide +kernel

theorem eq_iff : m.apply p = q ↔ p = m.apply q := by constructor <;> rintro rfl <;> simp

theorem points_perm : (points.map m.apply).Perm points := by cases m <;> decide +kernel

/-- The image of a line, from the end at which `lines` starts it. -/
def line (l : List Point) : List Point :=
  if l.map m.apply ∈ lines then l.map m.apply else (l.map m.apply).reverse

theorem lines_perm : (lines.map m.line).Perm lines := by cases m <;> decide +kernel

theorem mem_line {l} : p ∈ m.line l ↔ m.apply p ∈ l := by
  unfold line; split <;> simp [eq_iff]

@[simp] theorem count_eq : count (men ∘ m.apply) = count men := by
  rw [count, ← List.countP_map, m.points_perm.countP_eq, count]

@[simp] theorem mills_eq : mills (men ∘ m.apply) p = mills men (m.apply p) := by
  rw [mills, ← m.lines_perm.countP_eq, List.countP_map, mills]
  refine List.countP_congr fun l _ => ?_
  simp only [Function.comp_apply, decide_eq_true_eq, mem_line]
  exact and_congr_right fun _ => ⟨fun h q => by simpa using h (m.apply q), fun h q => h _⟩

theorem follows : Follows p q → Adjacent (m.apply p) (m.apply q) := by
  rintro ⟨_, listed, before, after, rfl⟩
  have image := m.lines_perm.mem_iff.1 (List.mem_map_of_mem listed)
  unfold line at image
  split at image
  · exact .inl ⟨_, image, before.map m.apply, after.map m.apply, by simp⟩
  · exact .inr ⟨_, image, (after.map m.apply).reverse, (before.map m.apply).reverse, by simp⟩

theorem add_eq : add men p ∘ m.apply = add (men ∘ m.apply) (m.apply p) := by
  funext q; simp [add, eq_iff]

theorem remove_eq : remove men p ∘ m.apply = remove (men ∘ m.apply) (m.apply p) := by
  funext q; simp [remove, eq_iff]

theorem lands {others before after} (h : Lands others before q after) :
    Lands (others ∘ m.apply) (before.map m.apply) (m.apply q) (after.map m.apply) := by
  cases h <;> simp only [Side.map, add_eq, remove_eq]
  case place => apply Lands.place <;> simp_all
  case fly => apply Lands.fly <;> simp_all
  case slide adjacent =>
    apply Lands.slide _ _ _ (adjacent.elim m.follows fun h => (m.follows h).symm) <;> simp_all

theorem takeable : Takeable rules (men ∘ m.apply) p ↔ Takeable rules men (m.apply p) := by
  have : (∀ q, men (m.apply q) → mills men (m.apply q) ≠ 0) ↔ ∀ q, men q → mills men q ≠ 0 :=
    ⟨fun h q => by simpa using h (m.apply q), fun h q => h _⟩
  simp only [Takeable, mills_eq, Function.comp_apply, this]

theorem takes {n left} (h : Takes rules n men left) : Takes rules n (men ∘ m.apply) (left ∘ m.apply) := by
  induction h with
  | done => exact .done
  | unable none => exact .unable fun p h => none _ (m.takeable.1 h)
  | take can _ ih => exact .take (m.takeable.2 (by simpa using can)) (m.remove_eq ▸ ih)

theorem turn {s t : Sides} : Turn rules s t → Turn rules (s.map m.apply) (t.map m.apply) := by
  rintro ⟨enough, hand, q, lands, takes⟩
  refine ⟨by simpa [Sides.map, Side.map] using enough, hand, _, m.lands lands, ?_⟩
  simpa [Sides.map, Side.map, earned] using m.takes takes

theorem map_twice (s : Sides) : (s.map m.apply).map m.apply = s := by
  simp [Sides.map, Side.map, Function.comp_def]

end Mirror

/-- The positions that a list vouches for: its own, those whose mover has lost, and their images. -/
inductive Covered (rules : Rules) (listed : Sides → Prop) : Sides → Prop
  | listed {s} : listed s → Covered rules listed s
  | lost {s} : (∀ t, ¬Turn rules s t) → Covered rules listed s
  | mirrored {s : Sides} (m : Mirror) : Covered rules listed (s.map m.apply) → Covered rules listed s

/-- It is enough to check the positions that are listed. -/
theorem Covered.held {rules listed s} (checked : ∀ s, listed s → Held rules (Covered rules listed) s)
    (h : Covered rules listed s) : Held rules (Covered rules listed) s := by
  induction h with
  | listed h => exact checked _ h
  | lost none => exact fun t move => absurd move (none t)
  | mirrored m _ ih =>
    intro t move
    have ⟨u, answer, covered⟩ := ih _ (m.turn move)
    exact ⟨u.map m.apply, m.map_twice t ▸ m.turn answer, .mirrored m (by rwa [m.map_twice])⟩

end Morris
