import "./tabs.js";
import "./status.js";
import "./board.js";
import "./seats.js";
import "./results.js";
import "./study.js";
import "./draw.js";
import "./review.js";
import { start } from "./state.js";

start();
