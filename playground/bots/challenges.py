"""People's games against a student's bot: the offer, its link, and who may start a game."""

from datetime import timedelta

from django import forms
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.core import Json
from playground.bots.descriptor import get_bot_game
from playground.bots.ladder import usual_setup
from playground.bots.models import Bot, Challenge, valid_challenges
from playground.classroom.models import Student, new_token
from playground.common.errors import Refusal
from playground.common.ids import new_id
from playground.live.classroom_game import get_classroom_game
from playground.live.creation import create_game
from playground.live.digests import with_known_rules
from playground.live.listing import summarize
from playground.live.models import Game, Status
from playground.live.state import Player
from playground.visitors.identity import clean_name, lock_visitor, remember

MAX_GAMES_AT_ONCE = 40
"""Of one bot's unfinished games in which somebody has moved within `_AT_ONCE`."""
_AT_ONCE = timedelta(minutes=15)
_GAMES_SHOWN = 30


def has_opponent(game: str) -> bool:
    return bool(usual_setup(get_classroom_game(game)).opponents)


def setting_fields(game: str) -> dict[str, forms.Field]:
    """What a host may choose for a game against one of our agents, but for the agent."""
    fields = get_classroom_game(game).fields(ranked=False) if has_opponent(game) else {}
    return {name: field for name, field in fields.items() if name != "level"}


def author_of(challenge: Challenge) -> str | None:
    if (bot := challenge.bot) is None:
        return None
    return bot.student.visitor_id if bot.student else bot.visitor_id


def student_of(challenge: Challenge) -> Student | None:
    return challenge.bot.student if challenge.bot else None


def takes_names(author: Student | None) -> bool:
    """A room that makes up its names lets nobody type one."""
    return not (author and author.room.generates_names)


def challenge_of(bot: Bot) -> Challenge:
    """It is made on first use. Raises Refusal."""
    if not bot.pk:
        raise Refusal("invalid", "Save the bot first.")
    if not has_opponent(bot.game):
        raise Refusal("invalid", "Nobody can play against a bot in a game for one.")
    new: Json = {"player_id": _player}
    return Challenge.objects.get_or_create(bot=bot, game=bot.game, defaults=new)[0]


def local_challenge(game: str, name: str) -> Challenge:
    """For `playground play`. The same name gets the same one again, with its unfinished game."""
    new = {"player_id": _player, "code": new_token, "shared": timezone.now}
    return Challenge.objects.get_or_create(
        bot=None, game=game, name=clean_name(name), defaults=new
    )[0]


def _player() -> str:
    remember(visitor := new_id())
    return visitor


def share(challenge: Challenge, name: str) -> None:
    """Gives it a link, unless it has one."""
    challenge.name = clean_name(name) if takes_names(student_of(challenge)) else ""
    if not challenge.code:
        challenge.code, challenge.shared = new_token(), timezone.now()
    challenge.save(update_fields=["name", "code", "shared"])


def revoke(challenge: Challenge) -> None:
    """Games that have begun go on, and get no rematch."""
    Challenge.objects.filter(id=challenge.id).update(code="", shared=None)


def rest(challenge: Challenge) -> None:
    """An editor that opens will not start the bot by itself."""
    Challenge.objects.filter(id=challenge.id).update(source=None)


def linked(game: str, code: str) -> Challenge:
    """Raises Refusal."""
    get_bot_game(game)
    if found := valid_challenges().filter(game=game, code=code).first():
        return found
    raise ended()


def ended() -> Refusal:
    return Refusal("unknown_game", "This challenge is over. Ask the bot’s author for a new link.")


def link_of(challenge: Challenge) -> str | None:
    return (
        reverse("bots:challenge", args=[challenge.game, challenge.code]) if challenge.code else None
    )


def games_of(challenge: Challenge) -> QuerySet[Game]:
    """Newest first. The host of each is its challenger."""
    return Game.objects.filter(seats__visitor_id=challenge.player_id).order_by("-created")


def unfinished_game(challenge: Challenge, visitor: str) -> Game | None:
    playable = games_of(challenge).filter(with_known_rules())
    return playable.filter(host_id=visitor, status=Status.PLAYING).first()


@transaction.atomic
def open_game(
    challenge: Challenge, visitor: str, seat: int, name: str = "", chosen: Json | None = None
) -> Game:
    """A challenger has one game at a time, so this may be their unfinished one. Raises Refusal.

    `chosen` holds cleaned values of the `setting_fields`.
    """
    lock_visitor(challenge.player_id)
    if unfinished := unfinished_game(challenge, visitor):
        return unfinished
    recent = games_of(challenge).filter(updated__gte=timezone.now() - _AT_ONCE)
    is_full = recent.filter(status=Status.PLAYING).count() >= MAX_GAMES_AT_ONCE
    if is_full and visitor != author_of(challenge):
        raise Refusal("full", "This bot is playing %d games already. Try later.", MAX_GAMES_AT_ONCE)
    setup = usual_setup(get_classroom_game(challenge.game), chosen)
    bot_name = challenge.name if challenge.name and takes_names(student_of(challenge)) else _("Bot")
    players = [Player(challenge.player_id, name=bot_name, allows_hints=True, program=True)]
    if setup.opponents:
        players.insert(seat, Player(visitor, name=name, allows_hints=True))
    return create_game(challenge.game, setup.settings, visitor, players)


def allows_rematch(challenge_id: int, game_id: str) -> bool:
    """For the author, and for whoever came by the link that works at present."""
    if (challenge := valid_challenges().filter(id=challenge_id).first()) is None:
        return False
    game = Game.objects.get(id=game_id)
    came_by_link = challenge.shared is not None and game.created >= challenge.shared
    return came_by_link or game.host_id == author_of(challenge)


def described(bot: Bot) -> Json | None:
    """For its author; static/bots/editor-parts.d.ts lists the fields."""
    if not (bot.pk and (challenge := Challenge.objects.filter(bot=bot).first())):
        return None
    games = list(games_of(challenge).prefetch_related("seats")[:_GAMES_SHOWN])
    # A game stores no student's name, since its link travels further than the name may.
    classmates = Student.objects.filter(room_id=bot.student.room_id if bot.student else "")
    names = dict(classmates.values_list("visitor_id", "name")) | {author_of(challenge): _("You")}
    return {
        "token": challenge.token,
        "relay": reverse("bots:challenge_link", args=[challenge.token]),
        "link": link_of(challenge),
        "name": challenge.name,
        "source": challenge.source,
        "games": [_described_game(game, challenge, names.get(game.host_id)) for game in games],
    }


def _described_game(game: Game, challenge: Challenge, known_name: str | None) -> Json:
    typed = next(seat.name for seat in game.seats.all() if not seat.program)
    return {
        "challenger": known_name or typed or _("Guest"),
        "url": game.get_absolute_url(),
        "result": _result(game, challenge),
        "had_hints": game.practice,
    }


def _result(game: Game, challenge: Challenge) -> str:
    """From the bot's side: `playing`, `won`, `lost` or `drawn`."""
    if (ending := summarize(game, challenge.player_id).ending) is None:
        return "playing"
    if ending.you_won:
        return "won"
    return "lost" if game.forfeit or len(set(game.scores)) > 1 else "drawn"
