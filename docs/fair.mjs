const SEED = /^fair:([\w-]{32,64}):([\w-]{32,64}):([\w-]{32,64})$/;

async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const commitment = (secret) => sha256(`colunas-commitment:${secret}`);

// `log` is the parsed JSON. `commitments` are the host's, player 0's and player 1's.
export async function dealtFairly(log, commitments) {
  const secrets = typeof log.seed === "string" && log.seed.match(SEED)?.slice(1);
  if (!secrets || log.start != null || commitments.length !== 3) return false;
  const found = await Promise.all(secrets.map(commitment));
  const starter = parseInt((await sha256(`${log.seed}:0:first`)).slice(0, 12), 16) % 2;
  return (
    found.every((each, index) => each === commitments[index]) &&
    (log.first_player ?? starter) === starter &&
    (log.moves ?? []).every((move) => move.chance == null)
  );
}
