import { type QueryKey, useMutation } from "@tanstack/react-query";
import { MessageSquarePlus, MessageSquareText, ThumbsDown, ThumbsUp } from "lucide-react";
import { useState } from "react";
import { api } from "../backend/client.ts";
import { queryClient } from "../backend/queries.ts";
import type { Feedback } from "../backend/shapes.ts";
import { IconButton } from "../ui/button.tsx";
import { Dialog, FormActions } from "../ui/dialog.tsx";
import { submitting, TextArea } from "../ui/fields.tsx";
import { toastFailure } from "../ui/toasts.tsx";

const LONGEST_COMMENT = 2000;
const THUMBS = [
  { rating: "up", label: "Helpful", icon: ThumbsUp },
  { rating: "down", label: "Not helpful", icon: ThumbsDown },
] as const;

interface Props {
  replyId: string;
  feedback: Feedback | null;
  /** The query that `feedback` came from. */
  queryKey: QueryKey;
}

/** Thumbs for one's own reply. Pressing the same one again takes it back. A rated reply can have a comment. */
export function Rating({ replyId, feedback, queryKey }: Props) {
  const [isCommenting, setCommenting] = useState(false);
  const route = api.replies[":id"].feedback;
  const param = { id: replyId };
  const save = useMutation({
    // Quick presses reach the server in order.
    scope: { id: replyId },
    mutationFn: async (json: Feedback | null) => {
      await (json ? route.$put({ param, json }) : route.$delete({ param }));
      await queryClient.invalidateQueries({ queryKey });
    },
  });
  const given = save.isPending ? save.variables : feedback;
  const rate = (rating: Feedback["rating"]) =>
    save.mutate(given?.rating === rating ? null : { rating, comment: given?.comment ?? null }, {
      onError: toastFailure,
    });
  const comment = () => {
    if (!save.isPending) save.reset();
    setCommenting(true);
  };
  const close = () => setCommenting(false);

  return (
    <>
      {given && (
        <IconButton label={given.comment ? "Edit your comment" : "Add a comment"} onClick={comment}>
          {given.comment ? <MessageSquareText className="text-accent" /> : <MessageSquarePlus />}
        </IconButton>
      )}
      {THUMBS.map(({ rating, label, icon: Icon }) => (
        <IconButton key={rating} label={label} aria-pressed={given?.rating === rating} onClick={() => rate(rating)}>
          <Icon className={given?.rating === rating ? "fill-current text-accent" : undefined} />
        </IconButton>
      ))}
      {isCommenting && given && (
        <Dialog
          title={given.rating === "up" ? "What was helpful?" : "What was wrong or missing?"}
          description="Admins can read your comment, with the question and its answer."
          onClose={close}
        >
          <form
            className="space-y-3"
            onSubmit={submitting((field) =>
              save.mutate({ rating: given.rating, comment: field("comment") }, { onSuccess: close }),
            )}
          >
            <TextArea
              name="comment"
              aria-label="Comment"
              maxLength={LONGEST_COMMENT}
              defaultValue={given.comment ?? ""}
            />
            <FormActions label="Save" mutation={save} onCancel={close} />
          </form>
        </Dialog>
      )}
    </>
  );
}
