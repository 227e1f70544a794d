const OPENAI = /(?:^|\.)api\.openai\.com$/;

const PROVIDERS: [host: RegExp, provider: string][] = [
  [/^api\.groq\.com$/, "groq"],
  [/(?:^|\.)openrouter\.ai$/, "openrouter"],
  [/\.(?:openai|cognitiveservices|services\.ai)\.azure\.com$/, "azure"],
  [/:11434$|^ollama\.com$/, "ollama"],
  [/^api\.anthropic\.com$/, "anthropic"],
  [/(?:generativelanguage|aiplatform)\.googleapis\.com$/, "google"],
  [/^api\.deepseek\.com$/, "deepseek"],
  [/^api\.mistral\.ai$/, "mistral"],
  [/^api\.together\.(?:ai|xyz)$/, "together"],
  [/^api\.x\.ai$/, "xai"],
];

/** An unknown address is taken for a proxy in front of OpenAI. */
export function providerAt(baseURL: string): string {
  const host = hostOf(baseURL);
  return PROVIDERS.find(([pattern]) => pattern.test(host))?.[1] ?? "openai";
}

export function isOpenAIHost(baseURL: string): boolean {
  return OPENAI.test(hostOf(baseURL));
}

function hostOf(baseURL: string): string {
  return URL.canParse(baseURL) ? new URL(baseURL).host : "";
}
