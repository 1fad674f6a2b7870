from django.urls import include, path

from . import chat, lobby, play, players, results

of_a_race = [
    path("", lobby.RaceDetail.as_view()),
    path("join/", lobby.Join.as_view()),
    path("leave/", lobby.Leave.as_view()),
    path("remove/", lobby.Remove.as_view()),
    path("let-in/", lobby.LetIn.as_view()),
    path("ready/", lobby.Ready.as_view()),
    path("start/", lobby.Start.as_view()),
    path("bots/", lobby.Bots.as_view()),
    path("game/", play.OwnGame.as_view()),
    path("moves/", play.Moves.as_view()),
    path("hint/", play.Hint.as_view()),
    path("resign/", play.Resign.as_view()),
    path("chat/", chat.Chat.as_view()),
    path("mute/", chat.Mute.as_view()),
    path("record/", results.Record.as_view()),
    path("replay/", results.Replay.as_view()),
    path("review/", results.Review.as_view()),
    path("report/", results.Report.as_view()),
    path("rematch/", results.Rematch.as_view()),
    path("queue/", results.Queue.as_view()),
    path("series/", results.Series.as_view()),
]

urlpatterns = [
    path("daily/", lobby.DailyTry.as_view()),
    path("players/<str:player>/", players.Profile.as_view()),
    path("races/", lobby.Races.as_view()),
    path("races/<str:code>/", include(of_a_race)),
]
