import { readFileSync } from "node:fs";

// Loaded before a server, whose date a test can then move by writing a number of milliseconds to a file.
const { now } = Date;
Date.now = () => now() + Number(readFileSync(process.env.DATE_SHIFT_FILE, "utf8"));
