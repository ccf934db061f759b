import Std.Data.HashMap.Basic
import Morris.Steps

/-! The list of positions, as read from the bytes that docs/internals/theorem.md describes.

Nothing is proved about the decoding, the hash or the index. They only suggest where to look, and
what is found there is compared with what was sought. -/

namespace Morris

@[inline] def byteAt (bytes : ByteArray) (i : USize) : UInt32 :=
  if h : i < bytes.usize then (bytes.uget i (Nat.lt_of_lt_of_le h (Nat.mod_le ..))).toUInt32 else 0

/-- The number at an index, where each takes three bytes, the lowest first. -/
@[inline] def numberAt (bytes : ByteArray) (i : USize) : UInt32 :=
  byteAt bytes (3 * i) ||| byteAt bytes (3 * i + 1) <<< (8 : UInt32) ||| byteAt bytes (3 * i + 2) <<< (16 : UInt32)

@[inline] def hashOf (a : Bits) : UInt64 :=
  let z := a.word.toUInt64 * 0x9E3779B97F4A7C15
  (z ^^^ z >>> (32 : UInt64)) * 0x9E3779B97F4A7C15

/-- Scales 32 bits of a hash to a number below `n`. -/
@[inline] def scale (hash n : UInt32) : UInt32 := ((hash.toUInt64 * n.toUInt64) >>> (32 : UInt64)).toUInt32

/-- What the positions of a group share. The *held* side is to move, and has `size` men on the board. -/
structure Key where
  (size hand : Nat)
  others : Bits
  otherHand : Nat
  deriving DecidableEq

instance : Hashable Key where
  hash k := mixHash (hashOf k.others) (hash (k.size + 32 * (k.hand + 32 * k.otherHand)))

/-- Positions that differ only in the held side's men, which fill a hash table. `Bits.full` marks a vacant slot. -/
structure Group where
  key : Key
  capacity : UInt32
  slots : ByteArray

namespace Group

@[inline] def slot (g : Group) (i : UInt32) : Bits := ⟨numberAt g.slots i.toUSize⟩

def members (g : Group) : Array Bits :=
  ((Array.range g.capacity.toNat).map fun i => g.slot i.toUInt32).filter (·.word != Bits.full.word)

/-- A set can lie in either of two slots. The first test rules out nearly all absent sets with one branch. -/
@[inline] def contains (g : Group) (a : Bits) : Bool :=
  let i := scale (hashOf a).toUInt32 g.capacity
  let j := scale (hashOf a >>> (32 : UInt64)).toUInt32 g.capacity
  ((g.slot i).word ^^^ a.word) * ((g.slot j).word ^^^ a.word) == 0 && i < g.capacity && j < g.capacity &&
    ((g.slot i).word == a.word || (g.slot j).word == a.word) && a.word != Bits.full.word

theorem mem_of_contains {g : Group} {a} (h : g.contains a) : a ∈ g.members := by
  simp only [contains, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq, beq_iff_eq] at h
  have ⟨⟨⟨⟨_, first⟩, second⟩, either⟩, proper⟩ := h
  have ⟨i, small, same⟩ : ∃ i, i < g.capacity ∧ (g.slot i).word = a.word := either.elim (⟨_, first, ·⟩) (⟨_, second, ·⟩)
  refine Array.mem_filter.2 ⟨Array.mem_map.2 ⟨i.toNat, Array.mem_range.2 small, ?_⟩, proper⟩
  exact (congrArg g.slot UInt32.ofNat_toNat).trans (congrArg Bits.mk same)

end Group

structure Book where
  groups : Array Group
  index : Std.HashMap Key Nat

namespace Book

def read (bytes : ByteArray) : Book := Id.run do
  let mut groups : Array Group := #[]
  let mut index : Std.HashMap Key Nat := {}
  let mut next := 0
  for _ in [:bytes.size] do
    if 3 * next ≥ bytes.size then break
    let field (i : Nat) := numberAt bytes (next + i).toUSize
    let key : Key := ⟨(field 0).toNat, (field 1).toNat, ⟨field 2⟩, (field 3).toNat⟩
    let stop := next + 5 + (field 4).toNat
    index := index.insert key groups.size
    groups := groups.push ⟨key, field 4, bytes.extract (3 * (next + 5)) (3 * stop)⟩
    next := stop
  return ⟨groups, index⟩

def find (book : Book) (key : Key) : Option Group :=
  (book.index[key]?.bind (book.groups[·]?)).filter (·.key = key)

theorem find_some {book : Book} {key g} (h : book.find key = some g) : g ∈ book.groups ∧ g.key = key := by
  simp only [find, Option.filter_eq_some_iff, Option.bind_eq_some_iff, decide_eq_true_eq] at h
  have ⟨⟨_, _, found⟩, same⟩ := h
  exact ⟨Array.mem_of_getElem? found, same⟩

def Lists (book : Book) (s : Sides) : Prop :=
  ∃ g ∈ book.groups, ∃ men ∈ g.members, sides men g.key.hand g.key.others g.key.otherHand = s

end Book
end Morris
