const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3000-\u303f\u30fb\u30fc\uff00-\uffef]`;

/** Scripts that put no spaces between words. */
export const STARTS_UNSPACED = new RegExp(`^${UNSPACED}`, "u");
export const ENDS_UNSPACED = new RegExp(`${UNSPACED}$`, "u");
export const RIGHT_TO_LEFT = /[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

export const STARTS_IN_LOWER_CASE = /^[("“‘]?\p{Ll}/u;
export const ENDS_SENTENCE = /[.!?:。！？：؟]["'”’»)」]?$/;
export const ENDS_IN_HYPHEN = /[\p{L}\d][-‐]$/u;
export const SECTION_NUMBER = /^\d{1,2}(\.\d{1,2})*\.?$/;
/** A figure with a fraction or thousands, which is whole in itself, unlike the parts of "1 200". */
export const AMOUNT = /^[^\p{L}\d]{0,3}\d[\d.,]*[.,]\d+[%)]?$/u;
export const FIGURE = /^[^\p{L}\d]{0,3}\d[^\p{L}]*$/u;

/** Symbol fonts keep their bullets in the private use area. */
export const BULLET = /^[•◦▪▫■□●○‣⁃∙·◆◇❖➢➤►▶✓✔\uf000-\uf8ff]$/;
/** Marks that start a list item, but may also start a line by chance. */
export const COUNTER = /^([-–*o«+]|\(?(\d{1,3}|[a-z]|[ivx]{2,4})[.)]|\[\d{1,3}\])$/;
