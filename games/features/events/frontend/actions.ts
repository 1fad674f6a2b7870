import { useNotifier } from "@/games/frontend/common/notices.tsx";
import { request } from "@/games/frontend/live/api.ts";

/** The routes under an event's that its page posts to, each with its body. */
interface Actions {
  "cancel": [];
  "chat": [Api.TextRequest];
  "end-round": [Api.RoundRequest];
  "hold": [Api.HoldRequest];
  "join": [Api.EntryRequest?];
  "keep-out-since": [Api.PlayerRequest];
  "leave": [];
  "let-all-in": [];
  "let-in": [Api.AdmissionRequest];
  "message": [Api.MessageRequest];
  "remove": [Api.EntrantRemovalRequest];
  "start": [Api.RoundRequest];
  "step-down": [];
  "team": [Api.TeamChangeRequest];
}

/** Returns a function that posts an action, and says whether it was done. The socket brings the result. */
export function useEventAction(code: string) {
  const { notify } = useNotifier();
  return async <Route extends keyof Actions>(route: Route, ...[body]: Actions[Route]) => {
    const { refusal } = await request("POST", `events/${code}/${route}/?lists=short`, body ?? {});
    if (refusal) notify(refusal.message);
    return !refusal;
  };
}
