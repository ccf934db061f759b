/-!
# What it means that Nine Men's Morris is a draw

This file is all that a reader has to agree with. It ends with the definition of `Draw`.

    7  a7-----------d7-----------g7
    6  |    b6------d6------f6    |
    5  |    |   c5--d5--e5   |    |
    4  a4---b4--c4      e4--f4---g4
    3  |    |   c3--d3--e3   |    |
    2  |    b2------d2------f2    |
    1  a1-----------d1-----------g1

An `inductive` relation holds in just those cases that follow from its clauses in finitely many
steps. A clause `A → B → C` reads "if A and B, then C", for all values of its variables.
-/

namespace Morris

/-! ## The board -/

inductive Point
  | a7 | d7 | g7 | g4 | g1 | d1 | a1 | a4
  | b6 | d6 | f6 | f4 | f2 | d2 | b2 | b4
  | c5 | d5 | e5 | e4 | e3 | d3 | c3 | c4
  deriving DecidableEq, Repr

open Point

def points : List Point :=
  [a7, d7, g7, g4, g1, d1, a1, a4, b6, d6, f6, f4, f2, d2, b2, b4, c5, d5, e5, e4, e3, d3, c3, c4]

def lines : List (List Point) :=
  [[a7, d7, g7], [b6, d6, f6], [c5, d5, e5], [a4, b4, c4],
   [e4, f4, g4], [c3, d3, e3], [b2, d2, f2], [a1, d1, g1],
   [a7, a4, a1], [b6, b4, b2], [c5, c4, c3], [d7, d6, d5],
   [d3, d2, d1], [e5, e4, e3], [f6, f4, f2], [g7, g4, g1]]

/-- Some line has `q` straight after `p`. (`++` joins lists.) -/
def Follows (p q : Point) : Prop := ∃ line ∈ lines, ∃ before after, before ++ [p, q] ++ after = line

def Adjacent (p q : Point) : Prop := Follows p q ∨ Follows q p

/-! ## Positions -/

/-- One player's men on the board: `men p` is true if one of them stands on `p`. -/
abbrev Men := Point → Bool

def add (men : Men) (p : Point) : Men := fun q => men q ∨ q = p

def remove (men : Men) (p : Point) : Men := fun q => men q ∧ q ≠ p

/-- The number of men. (`countP` counts the members of a list that have a property.) -/
def count (men : Men) : Nat := points.countP men

/-- The number of mills through `p`. A mill is a line that is full of one player's men. -/
def mills (men : Men) (p : Point) : Nat := lines.countP fun line => p ∈ line ∧ ∀ q ∈ line, men q

/-- What one player has: men on the board, and a number of men in hand, yet to be placed. -/
structure Side where
  men : Men
  hand : Nat

inductive Player | white | black

def Player.opponent : Player → Player
  | white => black
  | black => white

/-- The player whose turn it is, what that player has, and what the opponent has. -/
structure Position where
  turn : Player
  mover : Side
  waiting : Side

/-! ## Moves -/

/-- The points on which rule books differ. Gasser's game has 9 men, and both switches false. -/
structure Rules where
  men : Nat
  safeMills : Bool
  doubleCapture : Bool

/-- `Lands others before q after`: a side can go from `before` to `after` by putting a man on the
empty point `q`, while its opponent has the men `others`. It places a man if it has one in hand.
Otherwise it slides a man to an adjacent point or, with just three men left, flies one anywhere. -/
inductive Lands (others : Men) : Side → Point → Side → Prop
  | place {men hand q} : ¬men q → ¬others q →
      Lands others ⟨men, hand + 1⟩ q ⟨add men q, hand⟩
  | slide {men p q} : men p → ¬men q → ¬others q → Adjacent p q →
      Lands others ⟨men, 0⟩ q ⟨add (remove men p) q, 0⟩
  | fly {men p q} : men p → ¬men q → ¬others q → count men = 3 →
      Lands others ⟨men, 0⟩ q ⟨add (remove men p) q, 0⟩

/-- The captures that a man earns by landing on `q`: one if it closes a mill or, with
`doubleCapture`, one for each mill that it closes. -/
def earned (rules : Rules) (men : Men) (q : Point) : Nat :=
  if rules.doubleCapture then mills men q else min (mills men q) 1

/-- A man can be taken if it is in no mill. Without `safeMills`, any can if all are in mills. -/
def Takeable (rules : Rules) (men : Men) (p : Point) : Prop :=
  men p ∧ (mills men p = 0 ∨ (¬rules.safeMills ∧ ∀ q, men q → mills men q ≠ 0))

/-- `Takes rules n men left`: `n` captures from `men` can leave `left`. They are made one after
the other, and must be made for as long as a man can be taken. -/
inductive Takes (rules : Rules) : Nat → Men → Men → Prop
  | done {men} : Takes rules 0 men men
  | unable {n men} : (∀ p, ¬Takeable rules men p) → Takes rules (n + 1) men men
  | take {n men p left} : Takeable rules men p → Takes rules n (remove men p) left →
      Takes rules (n + 1) men left

/-- A legal move leads from the first position to the second. A player who has at least three men,
on the board and in hand together, lands a man and makes the captures that it earns. -/
inductive Move (rules : Rules) : Position → Position → Prop
  | move {player before after waiting q left} :
      count before.men + before.hand ≥ 3 →
      Lands waiting.men before q after →
      Takes rules (earned rules after.men q) waiting.men left →
      Move rules ⟨player, before, waiting⟩ ⟨player.opponent, ⟨left, waiting.hand⟩, after⟩

/-! ## Winning -/

/-- The game is over, and the player to move has lost, if that player has no legal move: through
having fewer than three men, or through being blocked. The game ends in no other way. -/
def Lost (rules : Rules) (position : Position) : Prop := ¬∃ next, Move rules position next

/-- A player can force a win if the opponent has lost, or if the player has some move after which
it can force a win, or if it can do so after every move of the opponent's. Endless play is no win. -/
inductive CanForceWin (rules : Rules) (player : Player) : Position → Prop
  | won {position} : position.turn = player.opponent → Lost rules position →
      CanForceWin rules player position
  | someMove {position next} : position.turn = player →
      Move rules position next → CanForceWin rules player next →
      CanForceWin rules player position
  | everyMove {position} : position.turn = player.opponent →
      (∀ next, Move rules position next → CanForceWin rules player next) →
      CanForceWin rules player position

/-- The board is empty, each player has all its men in hand, and White is to move. -/
def start (rules : Rules) : Position :=
  let side : Side := { men := fun _ => false, hand := rules.men }
  { turn := .white, mover := side, waiting := side }

/-- Neither player can force a win from the empty board. -/
def Draw (rules : Rules) : Prop :=
  ¬CanForceWin rules .white (start rules) ∧ ¬CanForceWin rules .black (start rules)

end Morris
