/** A race's page: it follows the race, and shows the scene that the race is at. */

import { useState } from "preact/hooks";
import { FieldLanes, useField } from "@/games/features/events/frontend/field.tsx";
import { FieldSoFar } from "@/games/features/events/frontend/field-results.tsx";
import { OrganisersMessage } from "@/games/features/events/frontend/message.tsx";
import { useRound } from "@/games/features/events/frontend/round.tsx";
import { FriendsForm } from "@/games/features/invitations/frontend/friends-form.tsx";
import { ReportInRace } from "@/games/features/moderation/frontend/live.tsx";
import { CountdownNote, QuickLobby } from "@/games/features/quick/frontend/quick-lobby.tsx";
import { RaceChat, UnreadCue, useRaceChat } from "../chat/race-chat.tsx";
import { useBodyData, useOnChange } from "../common/hooks.ts";
import { Loading, NoticeArea, OfflineNotice } from "../common/notices.tsx";
import { isHeat } from "../common/players.ts";
import { Flashes, useFocusOnArrival } from "../common/router.tsx";
import { useAnnouncements, useFollowRematch, useNoteFinishedGame } from "../races/announcements.ts";
import { Arena } from "../races/arena.tsx";
import { CountdownStage } from "../races/countdown.tsx";
import { Banner, Glow, StartCues, useHighlights } from "../races/cues.tsx";
import { Lobby } from "../races/lobby/lobby.tsx";
import { ResumedNotice, TimeMayReturn } from "../races/notes.tsx";
import { useOptions } from "../races/play/options.ts";
import { describeUnsent, LostMoves } from "../races/play/status.tsx";
import { EarlyCheer } from "../races/results/early-cheer.tsx";
import { useRememberCommitment } from "../races/results/proof.tsx";
import { isOver, isSolo, sceneOf } from "../races/scene.ts";
import { Standings } from "../races/standings.tsx";
import { type RaceView, useRaceView } from "../races/view.ts";
import { SeriesPanel, useSeries } from "../rematches/series.tsx";
import { Cancelled, Gone, Results } from "./endings.tsx";
import { Playing, Watching } from "./stages.tsx";

export function RacePage({ code }: { code: string }) {
  const view = useRaceView(code);
  return <main class="race">{view ? <Race {...view} /> : <Loading />}</main>;
}

function Race(view: RaceView) {
  const { race, you, game, foreseen, connection, unsent } = view;
  const scene = sceneOf(view);
  const chat = useRaceChat(view);
  const series = useSeries(view);
  const round = useRound(view);
  const field = useField(race, round.view);
  const highlights = useHighlights(view, isHeat(race) ? field.rows : undefined);
  const [options, setOption] = useOptions();
  useBodyData("scene", scene);
  useAnnouncements(view);
  useFollowRematch(view);
  useNoteFinishedGame(view);
  useRememberCommitment(race);
  useFocusOnArrival();

  const [sawTheFinish] = useState(!isOver(race));
  const [isFirstScene, setFirstScene] = useState(true);
  useOnChange(scene, () => {
    setFirstScene(false);
    scrollTo(0, 0);
  });

  const reportInChat = <ReportInRace {...view} isInChat />;
  const chatPanel = !isSolo(race) && (
    <div class="panel chat-panel">
      {/* The results have a Report button of their own, which offers the messages too. */}
      <RaceChat {...view} chat={chat} reportButton={scene !== "results" && reportInChat} />
    </div>
  );

  const isInArena = ["countdown", "playing", "watching"].includes(scene);
  const message = race.round !== null && <OrganisersMessage event={round.view?.event} />;
  const standings = (
    <>
      {isHeat(race) ? <FieldLanes {...view} {...field} /> : <Standings {...view} />}
      {scene !== "playing" && message}
    </>
  );

  function showScene() {
    switch (scene) {
      case "lobby":
        return race.quick
          ? (
            <QuickLobby
              {...view}
              chatPanel={chatPanel}
              reportButton={<ReportInRace {...view} />}
              seriesPanel={<SeriesPanel {...view} series={series} />}
            />
          )
          : (
            <Lobby
              {...view}
              series={series}
              chatPanel={chatPanel}
              reportButton={<ReportInRace {...view} />}
              friendsForm={<FriendsForm {...view} action="invite" />}
            />
          );
      case "countdown":
      case "playing":
      case "watching":
        return (
          <Arena
            {...view}
            chat={chat}
            options={options}
            reportButton={reportInChat}
            standings={standings}
          >
            {scene === "countdown" && (
              <CountdownStage {...view}>{race.quick && <CountdownNote {...view} />}</CountdownStage>
            )}
            {scene === "playing" && game && foreseen && (
              <Playing
                key={you}
                {...view}
                game={game}
                foreseen={foreseen}
                options={options}
                setOption={setOption}
                message={message}
              />
            )}
            {scene === "watching" && <Watching {...view} highlights={highlights.latest} />}
          </Arena>
        );
      case "field":
        return <FieldSoFar {...view} field={field.field} round={round} chatPanel={chatPanel} />;
      case "results":
        return (
          <Results
            {...view}
            series={series}
            round={round}
            chatPanel={chatPanel}
            sawTheFinish={sawTheFinish}
          />
        );
      case "cancelled":
        return <Cancelled {...view} series={series} round={round} />;
      case "gone":
        return <Gone />;
    }
  }

  return (
    <>
      <StartCues {...view} />
      {isFirstScene && <Flashes />}
      {!isInArena && message}
      {showScene()}
      {scene !== "results" && <Glow highlight={highlights.banner} />}
      {scene === "watching" && !isFirstScene && <EarlyCheer {...view} />}
      <NoticeArea>
        <Banner {...view} highlight={highlights.banner} />
        {connection === "reconnecting" && (
          <OfflineNotice>
            <span id="unsent">{describeUnsent(unsent)}</span>
          </OfflineNotice>
        )}
        <TimeMayReturn {...view} />
        <ResumedNotice {...view} />
        <LostMoves {...view} />
        {chatPanel && ["lobby", "field", "results"].includes(scene) && <UnreadCue chat={chat} />}
      </NoticeArea>
    </>
  );
}
