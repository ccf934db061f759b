// Says why a click on the board made no move. The server's list of steps has decided that: this only finds the words.

import { t } from "./language.js";
import { other } from "./words.js";

/** @import { View } from "./api.js" */

/**
 * @param {View} view
 * @param {string} from The man that the user had chosen, or "".
 * @param {string} point
 */
export function refusal({ phase, shift, men, turn }, from, point) {
  const [own, theirs] = [men[turn].includes(point), men[other(turn)].includes(point)];
  if (phase === "pass") {
    return t("mustPass");
  }
  if (phase === "take") {
    return theirs ? t("inMill") : t("mustTake", { side: t(other(turn)) });
  }
  if (from) {
    return t(own || theirs ? "occupied" : "tooFar");
  }
  if (own) {
    return t(phase === "place" && !shift ? "placeFirst" : "blocked");
  }
  if (theirs) {
    return phase === "place" ? t("occupied") : t("notYourMan", { side: t(turn), other: t(other(turn)) });
  }
  return t("chooseMan");
}
