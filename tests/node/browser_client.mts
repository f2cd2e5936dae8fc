// A client of the browser example, typed by its OpenAPI document alone. It plays both seats of a
// game to the end, and gives the log. The test generates "./api.js".
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];

export async function playAGame(baseUrl: string): Promise<Schemas["ColunasGameLog"]> {
  const client = createClient<paths>({ baseUrl });
  const headers = { "Content-Type": "application/json" }; // every POST needs it, even without a body

  function taken<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
    if (data === undefined) throw new Error(JSON.stringify(error));
    return data;
  }
  const report = async (key: string) => taken(await client.GET("/api/seat", { params: { header: { key } } }));

  const lobby = taken(await client.GET("/api/lobby"));
  const host = taken(await client.POST("/api/games", {
    params: { query: { opponent: "friend", name: "Ana" } },
    body: { ...lobby.presets.balanced, crazy_odds: true },
  }));
  const invite = (await report(host.key)).invite!;
  const secret = crypto.randomUUID();
  const guest = taken(await client.POST("/api/invitation", { params: { header: { invite, secret } }, headers }));

  for (let now = await report(host.key); !now.result; now = await report(host.key)) {
    const { key } = now.view.to_act === 0 ? host : guest;
    const { choices, version } = await report(key);
    const { action, faces } = choices[version % choices.length];
    const body = action.type === "place" && faces.length ? { ...action, face: faces[0] as Schemas["ColunasFace"] } : action;
    taken(await client.POST("/api/seat/play/{version}", { params: { header: { key }, path: { version } }, body }));
  }
  return taken(await client.GET("/api/seat/log", { params: { header: guest } }));
}

// The rest is never run. It compiles only if each line that expects an error has one.
export function dieAndWords(event: Schemas["Report"]["events"][number]): [number, string] {
  // @ts-expect-error: only a roll has a die
  event.die;
  return [event.type === "rolled" ? event.die : 0, event.text];
}

export function mistakes(client: ReturnType<typeof createClient<paths>>): void {
  // @ts-expect-error: no such opponent
  client.POST("/api/games", { params: { query: { opponent: "nobody" } }, body: {} });
  // @ts-expect-error: no such action
  client.POST("/api/seat/play/{version}", { params: { header: { key: "" }, path: { version: 0 } }, body: { type: "pass" } });
  // @ts-expect-error: a seat needs its key
  client.GET("/api/seat");
}
