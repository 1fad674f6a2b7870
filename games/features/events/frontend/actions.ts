import { useNotifier } from "@/games/frontend/common/notices.tsx";
import { request } from "@/games/frontend/live/api.ts";

/** The routes under an event's that its page posts to, each with its body. */
interface Actions {
  "cancel": [];
  "chat": [Api.TextRequest];
  "join": [];
  "leave": [];
  "let-in": [Api.PlayerRequest];
  "remove": [Api.RemovalRequest];
  "start": [];
}

/** Returns a function that posts an action, and says whether it was done. The socket brings the result. */
export function useEventAction(code: string) {
  const { notify } = useNotifier();
  return async <Route extends keyof Actions>(route: Route, ...[body]: Actions[Route]) => {
    const { refusal } = await request("POST", `events/${code}/${route}/`, body ?? {});
    if (refusal) notify(refusal.message);
    return !refusal;
  };
}
