import { html } from "hono/html";
import { getMimeType } from "hono/utils/mime";
import { phrases } from "../../contract/phrases.js";
import { type Language, pickLanguage } from "../../core/language.js";
import { charge, pointsForSending } from "../engine/access/allowance.js";
import type { RequestContext } from "../engine/context.js";
import type { Feature } from "../engine/feature.js";
import type { Route } from "../engine/routes/route.js";
import type { HttpRequest, Reply } from "../http/exchange.js";
import { accepted, queryOf } from "../http/request.js";
import { unknownRoute } from "../http/router.js";
import type { Assets } from "./assets.js";
import { keepSeats, readSeats, SEATS_PATH } from "./seats-cookie.js";

const en = {
  home: [phrases.en.product, "Two small games of wit. Play a friend by link, or the computer. No account needed."],
  needsScript: "This page needs JavaScript. The games can also be played through the API: see /docs.",
};

const fr: typeof en = {
  home: [phrases.fr.product, "Deux petits jeux de réflexion. Défiez un ami par lien, ou l'ordinateur. Sans compte."],
  needsScript: "Cette page a besoin de JavaScript. On peut aussi jouer par l'API : voir /docs.",
};

const messages: Record<Language, typeof en> = { en, fr };

export interface Site {
  readonly features: readonly Feature[];
  readonly assets: Assets;
}

type SiteRequest = RequestContext & Site;

const POLICY =
  "default-src 'none'; script-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const PAGE_POLICY = `${POLICY}; style-src 'self'; img-src 'self'; manifest-src 'self'`;
/** Swagger UI sets styles inline, and draws its icons from data URLs. */
const DOCS_POLICY = `${POLICY}; style-src 'self' 'unsafe-inline'; img-src 'self' data:`;

async function htmlReply(markup: ReturnType<typeof html>, policy: string): Promise<Reply> {
  const headers = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": policy,
    "Referrer-Policy": "no-referrer",
  };
  return { body: String(await markup), headers };
}

async function assetPaths({ assets }: SiteRequest): Promise<(source: string) => string> {
  const { names } = await assets.manifest();
  return (source) => `/assets/${names[source]}`;
}

/** The same for every game of a kind. It reads no game, so a chat's preview can neither spend nor show anything. */
async function appPage(context: SiteRequest): Promise<Reply> {
  const { language, origin, features, params } = context;
  const { home, needsScript } = messages[language];
  const asset = await assetPaths(context);
  const game = features.find(({ name }) => name === params.game)?.preview?.(language);
  const [title, description] = game ?? home;
  const page = html`<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<meta name="color-scheme" content="light dark">
<title>${title}</title>
<meta name="description" content="${description}">
<meta name="robots" content="${game ? "noindex" : "index"}">
<meta property="og:type" content="website">
<meta property="og:site_name" content="${home[0]}">
<meta property="og:title" content="${title}">
<meta property="og:description" content="${description}">
<meta property="og:image" content="${origin}${asset("preview.png")}">
<meta name="twitter:card" content="summary_large_image">
<link rel="icon" href="${asset("icon.svg")}">
<link rel="apple-touch-icon" href="${asset("icon-192.png")}">
<link rel="manifest" href="/manifest.webmanifest">
<link rel="stylesheet" href="${asset("main.css")}">
<link rel="modulepreload" href="${asset("chunk.js")}">
<script type="module" src="${asset("main.js")}"></script>
</head>
<body><div id="app"></div><noscript>${needsScript}</noscript></body>
</html>
`;
  return htmlReply(page, PAGE_POLICY);
}

/** Lets the page go on a Home Screen, which is the only place where iOS offers it notifications. */
async function webManifest(context: SiteRequest): Promise<Reply> {
  // The page names its own language, which a player may have chosen over the browser's.
  const lang = pickLanguage([queryOf(context.target).lang ?? context.language]);
  const [name, description] = messages[lang].home;
  const asset = await assetPaths(context);
  const icons = [192, 512].map((size) => ({
    src: asset(`icon-${size}.png`),
    sizes: `${size}x${size}`,
    type: "image/png",
    purpose: "any maskable",
  }));
  return {
    body: {
      id: "/",
      start_url: "/",
      display: "standalone",
      background_color: "#f7f2e8",
      lang,
      name,
      description,
      icons,
    },
    headers: { "Content-Type": "application/manifest+json" },
  };
}

/** Its address has no hash and no folder, since a browser looks there for updates and scopes the worker by it. */
async function serviceWorker({ assets }: SiteRequest): Promise<Reply> {
  const { names } = await assets.manifest();
  return {
    body: await assets.read(names["service-worker.js"]),
    headers: { "Content-Type": "text/javascript; charset=utf-8" },
  };
}

const STARTERS: Record<Language, string> = { en: "solver.py", fr: "solver.fr.py" };

/** The one file that a pupil needs for the lesson. */
async function starter({ assets, target, language }: SiteRequest): Promise<Reply> {
  const chosen = pickLanguage([queryOf(target).lang ?? language]);
  const { names } = await assets.manifest();
  return {
    body: await assets.read(names[STARTERS[chosen]]),
    headers: {
      "Content-Type": "text/x-python; charset=utf-8",
      "Content-Language": chosen,
      "Content-Disposition": 'attachment; filename="solver.py"',
    },
  };
}

async function docsPage(context: SiteRequest): Promise<Reply> {
  const { docsMarkup } = await import("./docs-page.js");
  return htmlReply(docsMarkup(await assetPaths(context)), DOCS_POLICY);
}

/** The gateway compresses nothing, so the build does. Only names in the manifest reach the file system. */
async function asset(context: SiteRequest): Promise<Reply> {
  const {
    assets,
    params: { file },
    headers,
  } = context;
  const { names, compressed } = await assets.manifest();
  if (!Object.values(names).includes(file)) throw unknownRoute();
  const encodings = compressed.includes(file) ? accepted(headers["accept-encoding"]) : [];
  const encoding = ["br", "gzip"].find((name) => encodings.includes(name));
  const body = await assets.read(encoding ? `${file}.${encoding.slice(0, 2)}` : file);
  await charge(context, pointsForSending(body.length));
  return {
    body,
    headers: {
      "Content-Type": getMimeType(file) ?? "application/octet-stream",
      "Cache-Control": "public, max-age=31536000, immutable",
      Vary: "Accept-Encoding",
      ...(encoding && { "Content-Encoding": encoding }),
    },
  };
}

const PAGE_PATHS = ["/", "/index.html", "/play", "/play/{game}", "/play/{game}/{id}"];

type Page = Pick<Route, "name" | "method" | "path" | "status" | "serve">;

const pageAt = (site: Site, path: string, serve: (request: SiteRequest) => Promise<Reply>): Page => ({
  name: "page",
  method: "GET",
  path,
  serve: (context) => serve({ ...context, ...site }),
});

/** A person who follows a broken link gets a page that says so. The API's paths always answer in JSON. */
export const pageForUnknown = (site: Site, { method, target, headers }: HttpRequest): Page | undefined =>
  method === "GET" && !target.startsWith("/v1") && headers.accept?.includes("text/html")
    ? { ...pageAt(site, "*", appPage), status: 404 }
    : undefined;

export const sitePages = (site: Site): Page[] => [
  pageAt(site, "/manifest.webmanifest", webManifest),
  pageAt(site, "/service-worker.js", serviceWorker),
  pageAt(site, "/solver.py", starter),
  ...PAGE_PATHS.map((path) => pageAt(site, path, appPage)),
  { ...pageAt(site, SEATS_PATH, readSeats), method: "POST" },
  { ...pageAt(site, SEATS_PATH, keepSeats), method: "PUT" },
  pageAt(site, "/docs", docsPage),
  pageAt(site, "/assets/{file}", asset),
];
