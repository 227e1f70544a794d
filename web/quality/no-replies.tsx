import { Link } from "@tanstack/react-router";
import { MessagesSquare } from "lucide-react";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/states.tsx";

export function NoReplies() {
  const ask = (
    <Button asChild variant="primary">
      <Link to="/">Ask a question</Link>
    </Button>
  );
  return (
    <EmptyState icon={MessagesSquare} title="No replies in this period" action={ask}>
      Every reply is checked and scored as it is given, in the chat, the API and the command line. Ask something, or
      choose a longer period.
    </EmptyState>
  );
}
