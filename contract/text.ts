/** U+FFFD marks bytes that were no text, and NULs fill UTF-16 that lacks its byte-order mark. */
export const isGarbled = (decoded: string): boolean => decoded.includes("\ufffd") || decoded.includes("\0");
