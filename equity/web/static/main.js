import "./tabs.js";
import "./steady.js";
import "./sliders.js";
import "./game-menu.js";
import "./seats.js"; // before the views that read its ranges
import "./board.js";
import "./results.js";
import "./study.js";
import "./draw.js";
import "./icm.js";
import "./shove.js";
import "./pushfold.js";
import "./review.js";
import "./edits.js";
import { start } from "./state.js";

start();
