"""What is stored. Only the actions of the core and the features write to these tables."""
# ruff: noqa: F401

from .access import Access
from .announcement import Announcement
from .assessment import Assessment, PendingAssessment
from .chat import Mute, Remark
from .deal import Daily, Deal
from .event import Entrant, Entry, EveningChange, Event, EventStatus, Repeat, Round, Score
from .game import Game, GameStatus, Move, StopReason
from .gathering import Gathering
from .heartbeat import Heartbeat
from .ladder import LadderChange, LadderRating
from .maintenance import Maintenance
from .notice import Block, Notice, NoticeKind, Outcome
from .race import Race, RaceStatus
from .rating import Rating, RatingChange
from .report import Report
from .review import Par, Review
from .seat import Absentee, Applicant, Exclusion, Latecomer, Script, Seat, SeatKind, Socket
from .settings import Watch
from .voiding import Voiding
