import "./widgets/nav.js";
import "./widgets/steady.js";
import "./widgets/sliders.js";
import "./tabs/calculator/game-menu.js";
import "./tabs/calculator/seats.js"; // before the views that read its ranges
import "./tabs/calculator/board.js";
import "./tabs/calculator/results.js";
import "./tabs/study/study.js";
import "./tabs/solver/solver.js";
import "./tabs/draw.js";
import "./tabs/icm.js";
import "./tabs/shove.js";
import "./tabs/pushfold.js";
import "./tabs/review/review.js";
import "./tabs/stats/stats.js";
import "./tabs/calculator/edits.js";
import { start } from "./core/state.js";

start();
