import { useMutation } from "@tanstack/react-query";
import { Button } from "./button.tsx";
import { Dialog, DialogActions } from "./dialog.tsx";
import { FormError } from "./notice.tsx";

interface Props {
  title: string;
  description: string;
  action: string;
  onConfirm(): Promise<unknown>;
  onClose(): void;
}

export function ConfirmDialog({ action, onConfirm, ...dialog }: Props) {
  const confirm = useMutation({ mutationFn: onConfirm, onSuccess: dialog.onClose });
  return (
    <Dialog {...dialog}>
      <FormError error={confirm.error} />
      <DialogActions>
        <Button onClick={dialog.onClose}>Cancel</Button>
        <Button variant="danger" busy={confirm.isPending} onClick={() => confirm.mutate()}>
          {action}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
