import Morris.Theorem

/-! The program that runs `Morris.check` on a file. -/

open Morris

def describe (rules : Rules) : String :=
  s!"\{ men := {rules.men}, safeMills := {rules.safeMills}, doubleCapture := {rules.doubleCapture} }"

/-- Reports success. It cannot be called without a proof. -/
def announce (rules : Rules) (_ : Draw rules) : IO UInt32 := do
  IO.println s!"The verified checker accepts, so: Draw {describe rules}"
  IO.println "Neither player can force a win from the empty board."
  return 0

/-- Tells the time every ten seconds, for up to a day. -/
def tick : IO Unit := do
  for i in [1:8640] do
    IO.sleep 10000
    IO.eprintln s!"  still checking, after {10 * i} s"

def run (rules : Rules) (path : String) : IO UInt32 := do
  let bytes ← IO.FS.readBinFile path
  discard <| IO.asTask tick .dedicated
  if accepted : check rules bytes then
    announce rules (check_sound rules bytes accepted)
  else
    IO.eprintln s!"The verified checker refuses: {path} does not prove Draw {describe rules}."
    IO.eprintln "Either that game is no draw, or the certificate is for another or has a gap. \"morris prove --check\" tells which."
    return 1

def main (arguments : List String) : IO Unit := do
  let switch := fun word => [("true", true), ("false", false)].lookup word
  let job : Option (IO UInt32) := do
    let [men, safeMills, doubleCapture, path] := arguments | none
    return run ⟨← men.toNat?, ← switch safeMills, ← switch doubleCapture⟩ path
  let usage := do
    IO.eprintln "usage: check MEN SAFE_MILLS DOUBLE_CAPTURE FILE, such as: check 9 false false build/game.tables"
    return 2
  let status ← try job.getD usage catch error => IO.eprintln error *> pure 1
  (← IO.getStdout).flush
  IO.Process.exit status.toUInt8 -- without waiting for the clock, or for tasks that no longer matter
