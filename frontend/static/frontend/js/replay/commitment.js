/** Works out a deal's commitment. It uses a library, since browsers offer SHA-256 only on HTTPS and localhost. */
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { cardsOf } from "./record.js";

/** Returns the text that is hashed, and its hash. @param {{position: import("../game/local-game.js").Position, salt: string}} proof */
export function commitmentOf({ position, salt }) {
  const text = `${salt}:${cardsOf(position).join(" ")}`;
  return { text, hash: bytesToHex(sha256(utf8ToBytes(text))) };
}
