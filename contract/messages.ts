import { enFormat, frFormat, type Language, phrasebook } from "../core/language.js";
import { phrases } from "./phrases.js";

const en = {
  titles: {
    invalid_request: "Invalid request",
    unauthorized: "Token needed",
    forbidden: "Not allowed",
    not_found: "Not found",
    method_not_allowed: "Method not allowed",
    not_your_turn: "Not your turn",
    game_over: "Game over",
    seat_taken: "Seat taken",
    wrong_phase: "Not possible now",
    conflict: "Another change came first",
    stale_version: "Stale version",
    too_large: "Body too large",
    illegal_move: "Against the rules",
    idempotency_mismatch: "Key already used",
    rate_limited: "Allowance used up",
    internal_error: "Internal error",
    unavailable: "Service unavailable",
    newer_format: "Stored by a newer release",
  },
  unknownId: "Nothing has this id. Check that it is whole; games expire 90 days after their last change.",
  unknownRoute: "There is no such route. /docs lists them all.",
  wrongMethod: (allowed: string) => `This route takes ${allowed}.`,
  tooLarge: (kibibytes: number) => `The body is over the limit of ${kibibytes} KiB. Send less.`,
  noToken: "Send the header Authorization: Bearer <token>, with the token that came in `access`.",
  wrongToken: "This token has no seat here. Use the one that came in `access` for this id.",
  spentInvitation: "This invitation has been used. Play with the token that joining gave.",
  noOperatorKey: "Only this server's operator may do this. Send Authorization: Bearer <operator's key>.",
  stranger:
    "This server does not take this from another site's page, or under another name. Call it directly, or start it with --allow-host.",
  noOperator: "This server has no operator's key, so nobody may do this. Start it with --operator-key.",
  callerSpent: (minutes: number) =>
    `Your network has used up its allowance for this hour. Games in progress go on. Try again in ${enFormat.count(minutes, "minute")}.`,
  totalSpent: (minutes: number) =>
    `This server has used up its allowance for this hour. Games in progress go on. Try again in ${enFormat.count(minutes, "minute")}.`,
  overAllowance: (points: number, limit: number) =>
    `This request costs ${enFormat.count(points, "point")}, and a whole hour's allowance is ${enFormat.number(limit)}. Ask for less.`,
  wrongOperatorKey: phrases.en.wrongOperatorKey,
  stale: "It has changed since the version in If-Match. Look at `current`, then act again if you still want to.",
  lostRace:
    "Another change came first, and yours was not applied. Look at `current`, then act again if you still want to.",
  keyReused: "This Idempotency-Key was used for another request. Give each new action a new key.",
  unavailable:
    "The service is briefly unavailable, and an action may or may not have happened. Send it again with the same Idempotency-Key.",
  newerFormat: "A newer release stored this, and it has been left untouched. Upgrade the server to open it.",
  internal: "The server failed. If it happens again, give its operator the X-Request-Id of this response.",
  gameOver: "This is over, and takes no more actions. Start a new one.",
  notYourTurn: "It is the other player's turn. Wait for their move.",
  about: (field: string, message: string) => `${field}: ${message}`,
  required: (expected: string) => `Missing. ${expected}`,
  unknownField: "Unknown field. Check its spelling, or leave it out.",
  object: "Must be a JSON object, in braces.",
  array: "Must be a JSON array, in square brackets.",
  tooFewItems: (least: number) => `Must have at least ${enFormat.count(least, "item")}.`,
  tooManyItems: (most: number) => `Must have at most ${enFormat.count(most, "item")}.`,
  whole(least?: number, most?: number): string {
    if (most === undefined)
      return least === undefined ? "Must be a whole number." : `Must be a whole number from ${least} up.`;
    return `Must be a whole number ${least === undefined ? "up" : `from ${least}`} to ${enFormat.number(most)}.`;
  },
  countOrAll: 'Must be a whole number from 1 up, or "all".',
  oneOf: (options: readonly string[]) => `Must be one of: ${options.join(", ")}.`,
  characters: (least: number, most: number) => `Must have ${least} to ${most} characters.`,
  name: (most: number) => `Must be text of 1 to ${most} characters, with no control or direction-override characters.`,
  seed: (most: number) =>
    `Must be a string of up to ${most} characters, or a whole number. Put a very long number in quotes.`,
  notWith: (field: string, value: string) => `Does not apply when ${field} is ${value}. Leave it out.`,
  tooManyBytes: (most: number) => `Must take at most ${enFormat.number(most)} bytes as JSON.`,
  notJson: (position?: number) =>
    `Is not valid JSON${position ? ` at character ${position}` : ""}. If a shell changed the quotes, put the JSON in a file and send that: curl -d @body.json.`,
  isForm: `Is a form, but must be JSON, such as {"take": 1}. With Python's requests, pass json= and not data=. With fetch, use JSON.stringify.`,
  inQuery: "Is in the query, but belongs in the JSON body. With Python's requests, pass json= and not params=.",
  replacementCharacter: "Holds U+FFFD, which stands for a character that was lost. Send the text as UTF-8.",
  notUnicode:
    "Is neither UTF-8 nor UTF-16 with its byte-order mark, or holds U+FFFD, which stands for a lost character. Send the JSON as UTF-8.",
  tooDeep: (most: number) => `Is nested more than ${most} levels deep.`,
};

const fr: typeof en = {
  titles: {
    invalid_request: "Requête invalide",
    unauthorized: "Jeton requis",
    forbidden: "Accès refusé",
    not_found: "Introuvable",
    method_not_allowed: "Méthode non permise",
    not_your_turn: "Ce n'est pas votre tour",
    game_over: "Partie terminée",
    seat_taken: "Place prise",
    wrong_phase: "Impossible pour l'instant",
    conflict: "Un autre changement est passé avant",
    stale_version: "Version périmée",
    too_large: "Corps trop volumineux",
    illegal_move: "Contraire aux règles",
    idempotency_mismatch: "Clé déjà utilisée",
    rate_limited: "Quota épuisé",
    internal_error: "Erreur interne",
    unavailable: "Service indisponible",
    newer_format: "Enregistré par une version plus récente",
  },
  unknownId:
    "Rien ne porte cet identifiant. Vérifiez qu'il est complet ; une partie expire 90 jours après son dernier changement.",
  unknownRoute: "Cette route n'existe pas. /docs en donne la liste.",
  wrongMethod: (allowed) => `Cette route accepte ${allowed}.`,
  tooLarge: (kibibytes) => `Le corps dépasse la limite de ${kibibytes} Kio. Envoyez-en moins.`,
  noToken: "Envoyez l'en-tête Authorization: Bearer <jeton>, avec le jeton reçu dans `access`.",
  wrongToken: "Ce jeton n'a pas de place ici. Utilisez celui reçu dans `access` pour cet identifiant.",
  spentInvitation: "Cette invitation a déjà servi. Jouez avec le jeton reçu en rejoignant la partie.",
  noOperatorKey: "Ce serveur réserve cette action à son opérateur. Envoyez Authorization: Bearer <clé de l'opérateur>.",
  stranger:
    "Ce serveur n'accepte pas cela depuis la page d'un autre site, ni sous un autre nom. Appelez-le directement, ou lancez-le avec --allow-host.",
  noOperator: "Ce serveur n'a pas de clé d'opérateur, donc personne ne peut le faire. Lancez-le avec --operator-key.",
  callerSpent: (minutes) =>
    `Votre réseau a épuisé son quota pour cette heure. Les parties en cours continuent. Réessayez dans ${frFormat.count(minutes, "minute")}.`,
  totalSpent: (minutes) =>
    `Ce serveur a épuisé son quota pour cette heure. Les parties en cours continuent. Réessayez dans ${frFormat.count(minutes, "minute")}.`,
  overAllowance: (points, limit) =>
    `Cette requête coûte ${frFormat.count(points, "point")}, et le quota d'une heure entière est de ${frFormat.number(limit)}. Demandez-en moins.`,
  wrongOperatorKey: phrases.fr.wrongOperatorKey,
  stale:
    "L'état a changé depuis la version donnée dans If-Match. Regardez `current`, puis recommencez si vous le voulez.",
  lostRace:
    "Un autre changement est passé avant, et le vôtre n'a pas été appliqué. Regardez `current`, puis recommencez si vous le voulez.",
  keyReused: "Cette Idempotency-Key a servi à une autre requête. Donnez une nouvelle clé à chaque nouvelle action.",
  unavailable:
    "Le service est momentanément indisponible, et l'action a peut-être eu lieu. Renvoyez-la avec la même Idempotency-Key.",
  newerFormat:
    "Une version plus récente a enregistré ces données, qui restent intactes. Mettez le serveur à jour pour les ouvrir.",
  internal: "Le serveur a échoué. Si cela se reproduit, donnez à son opérateur le X-Request-Id de cette réponse.",
  gameOver: "C'est terminé : plus aucune action n'est possible. Lancez une nouvelle partie.",
  notYourTurn: "C'est à l'autre joueur. Attendez son coup.",
  about: (field, message) => `${field} : ${message}`,
  required: (expected) => `Manquant. ${expected}`,
  unknownField: "Champ inconnu. Vérifiez son orthographe, ou retirez-le.",
  object: "Doit être un objet JSON, entre accolades.",
  array: "Doit être un tableau JSON, entre crochets.",
  tooFewItems: (least) => `Doit compter au moins ${frFormat.count(least, "élément")}.`,
  tooManyItems: (most) => `Doit compter au plus ${frFormat.count(most, "élément")}.`,
  whole(least, most) {
    if (most === undefined)
      return least === undefined ? "Doit être un entier." : `Doit être un entier à partir de ${least}.`;
    return `Doit être un entier ${least === undefined ? "jusqu'à" : `de ${least} à`} ${frFormat.number(most)}.`;
  },
  countOrAll: 'Doit être un entier à partir de 1, ou "all".',
  oneOf: (options) => `Doit être l'une de ces valeurs : ${options.join(", ")}.`,
  characters: (least, most) => `Doit compter de ${least} à ${most} caractères.`,
  name: (most) =>
    `Doit être un texte de 1 à ${most} caractères, sans caractère de contrôle ni de forçage du sens d'écriture.`,
  seed: (most) =>
    `Doit être une chaîne d'au plus ${most} caractères, ou un entier. Mettez un très grand nombre entre guillemets.`,
  notWith: (field, value) => `Sans objet quand ${field} vaut ${value}. Retirez ce champ.`,
  tooManyBytes: (most) => `Doit tenir en ${frFormat.number(most)} octets de JSON.`,
  notJson: (position) =>
    `N'est pas du JSON valide${position ? ` au caractère ${position}` : ""}. Si un shell a changé les guillemets, mettez le JSON dans un fichier et envoyez-le : curl -d @corps.json.`,
  isForm: `Est un formulaire, mais doit être du JSON, comme {"take": 1}. Avec requests en Python, passez json= et non data=. Avec fetch, utilisez JSON.stringify.`,
  inQuery: "Est dans l'URL, mais va dans le corps JSON. Avec requests en Python, passez json= et non params=.",
  replacementCharacter: "Contient U+FFFD, qui remplace un caractère perdu. Envoyez le texte en UTF-8.",
  notUnicode:
    "N'est ni de l'UTF-8 ni de l'UTF-16 avec sa marque d'ordre des octets, ou contient U+FFFD, qui remplace un caractère perdu. Envoyez le JSON en UTF-8.",
  tooDeep: (most) => `Est imbriqué sur plus de ${most} niveaux.`,
};

export const messages: Record<Language, typeof en> = { en, fr };

export const say = phrasebook(messages);
