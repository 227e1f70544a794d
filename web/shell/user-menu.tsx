import { useMutation } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Braces, LogOut, Settings } from "lucide-react";
import { api } from "../backend/client.ts";
import { useMe } from "../backend/queries.ts";
import { Avatar } from "../ui/avatar.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { toastFailure } from "../ui/toasts.tsx";
import { ROLES } from "../wording/roles.ts";
import { ThemeButton } from "./theme-button.tsx";

export function UserMenu() {
  const me = useMe();
  const signOut = useMutation({
    mutationFn: () => api.auth.logout.$post(),
    // A new page, so that nothing this user read stays in memory.
    onSuccess: () => location.assign("/login"),
    onError: toastFailure,
  });

  return (
    <div className="flex items-center gap-1 border-t p-2">
      <Menu
        trigger={
          <button
            type="button"
            className="flex min-w-0 flex-1 items-center gap-2.5 rounded-lg p-1.5 text-left hover:bg-hover"
          >
            <Avatar name={me.name} />
            <span className="min-w-0">
              <span className="block truncate font-medium">{me.name}</span>
              <span className="block text-muted text-xs">{ROLES[me.role].label}</span>
            </span>
          </button>
        }
      >
        <MenuItem asChild>
          <Link to="/account">
            <Settings /> Account
          </Link>
        </MenuItem>
        <MenuItem asChild>
          <Link to="/docs" preload={false}>
            <Braces /> API reference
          </Link>
        </MenuItem>
        <MenuItem onSelect={() => signOut.mutate()}>
          <LogOut /> Sign out
        </MenuItem>
      </Menu>
      <ThemeButton />
    </div>
  );
}
