// All that the first question can do without. The page fetches it once that question is on the screen.

import "../ask/compare.js";
import "../ask/spans.js";
import "../ask/writing.js";
import "../microphone.js";
import "./desk.js";
import "../trial.js";
import "./feedback.js";
import "./menus.js";
import "./notices.js";
import "./again.js";
import "./background.js";
import "./restores.js";
import "./turns.js";
import "./upkeep.js";
import "./withdrawing.js";
