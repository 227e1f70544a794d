const SETTINGS = "(json|ya?ml|toml|ini|cfg|conf|properties|xml)";

export const KEY_FILE = "it may hold a key or password";

/** Each matches a whole name, so that a document about keys or passwords is still read. */
const KEY_FILES = [
  /^id_(rsa|dsa|ecdsa|ed25519)([_-][\w-]+)?(\.(pub|txt|bak|old))?$/,
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|keytab|kdbx|ovpn|env|tfvars|tfstate)(\.(json|txt|bak|backup|old))?$/,
  /^(credentials|authorized_keys|kubeconfig|htpasswd|_netrc|wp-config\.php|token\.json|auth\.json)$/,
  new RegExp(`(^|[._-])(credentials?|secrets?)(\\.\\w+)?\\.${SETTINGS}$`),
  // As the consoles of Google and Amazon name their downloads.
  /(^client_secret|service[_-]?account|firebase-adminsdk|(^|[._-])(private|api|sa)[_-]?key).*\.json$/,
  /(^|_)(accesskeys|credentials|rootkey)( \(\d+\))?\.csv$/,
  /^(private|api|secret)[_-]?keys?\.txt$/,
];

const GENERATED = /(\.lock|[.-]lock\.(json|ya?ml)|\.min\.([cm]?js|css))$|^(npm-shrinkwrap\.json|go\.sum)$/;

/** Why a file or folder of this name is left out of a folder, an archive or a mail. */
export function whySkipped(name: string): string | undefined {
  const lower = name.toLowerCase();
  if (name.startsWith(".")) return "it is hidden";
  if (lower === "node_modules" || lower === "__pycache__") return "it holds installed or compiled code";
  if (lower === "__macosx" || lower === "thumbs.db" || lower === "desktop.ini") return "it is a system file";
  if (name.startsWith("~$")) return "it is an Office lock file";
  if (GENERATED.test(lower)) return "it is a lock file, or minified";
  return KEY_FILES.some((pattern) => pattern.test(lower)) ? KEY_FILE : undefined;
}
