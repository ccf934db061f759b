import Morris.Theorem

/-! What `make theorem` prints of the theorem. -/

open Morris

#print Draw
#check check_sound
#print axioms check_sound
