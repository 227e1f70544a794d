import { Link } from "@tanstack/react-router";

export function StudioLink({ question }: { question: string }) {
  return (
    <Link
      to="/studio"
      search={{ q: question }}
      className="inline-block py-1 text-muted text-xs underline underline-offset-2 hover:text-ink"
    >
      Open in Studio
    </Link>
  );
}
