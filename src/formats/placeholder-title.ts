/** What programs put for a title that nobody gave: a placeholder, a path, or the name of a file. */
const NO_TITLE =
  /^\(?(untitled|anonymous|unknown|unbenannt|sans titre|no title|title|about:blank|(powerpoint[ -])?pr[eäé]sentation|(word )?do[ck]ument|slide|book|print|scan(ned document)?)[- \d]*(document)?\)?$|^microsoft \w+ - |\.(?!js$|net$|com$|org$)[a-z]{2,4}$|^([a-z]:\\|\/|\w+:\/\/)|^\S*_\S*$|^\P{L}*$|[\p{Cc}\ufffd]/iu;
const LONGEST_TITLE = 300;

export function isPlaceholderTitle(title: string): boolean {
  return title.length > LONGEST_TITLE || NO_TITLE.test(title);
}
