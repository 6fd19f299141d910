import "./noel.css";
import type { NoelView } from "../../contract/noel/schemas.js";
import type { PageFeature } from "../feature.js";
import { t } from "./messages.js";
import { NewNoel } from "./new-session.js";
import { NoelSession } from "./session.js";
import { entryOf, isFinal } from "./standing.js";

export const noel: PageFeature<NoelView> = {
  title: t.title,
  NewScreen: NewNoel,
  Screen: NoelSession,
  isFinal,
  entry: entryOf,
};
