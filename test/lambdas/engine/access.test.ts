import { expect, test } from "vitest";
import { recordRoute } from "../../../lambdas/engine/routes/route.js";
import { FEATURES } from "../../../lambdas/features/index.js";
import { session } from "../../../lambdas/features/noel/resource.js";
import { useApp } from "../../support/app.js";
import { clientFor } from "../../support/client.js";

const EXPECTED = {
  seat: [401, 200, 403],
  invitation: [401, 200, 403],
  "seat-or-operator": [401, 200, 200],
  operator: [401, 403, 200],
  "operator-if-any": [401, 403, 200],
};
const routes = Object.keys(EXPECTED).map((access) =>
  recordRoute(session, {
    name: access,
    method: "GET",
    path: `/v1/noel/{id}/${access}`,
    access,
    handle: () => ({ body: {} }),
  }),
);
const app = await useApp({ operatorKey: "key", features: [...FEATURES, { name: "guarded", routes }] });
const api = clientFor(app.api.origin, { checksContract: false });

test.each(Object.entries(EXPECTED))(
  "on a record, %s answers nobody, a seat and the operator with %j",
  async (access, statuses) => {
    const { path, tokens } = await api.create("/v1/noel");
    const replies = await Promise.all(
      [undefined, tokens[0], "key"].map((token) => api.get(`${path}/${access}`, { token })),
    );
    expect(replies.map(({ status }) => status)).toEqual(statuses);
  },
);
