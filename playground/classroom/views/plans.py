"""Preparing an activity: its options, to start now or to save."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from playground.classroom.activities import MAX_PLANS, ActivityForm, plans_of
from playground.classroom.models import Phase, Plan, new_token
from playground.classroom.service import in_room
from playground.classroom.session.room import RoomSession
from playground.classroom.views.access import form_key, hosted_room
from playground.common.errors import Refusal
from playground.common.languages.text import translated
from playground.visitors.identity import lock_visitor, visitor_id


@require_http_methods(["GET", "HEAD", "POST"])
def new_plan(request: HttpRequest, room_id: str, name: str, game: str) -> HttpResponse:
    room = hosted_room(request, room_id)
    plan = Plan(owner_id=visitor_id(request), room=room, format=name, game=game)
    form = ActivityForm(room, name, game, request.POST or None, initial=request.GET.dict())
    return _page(request, plan, form)


@require_http_methods(["GET", "HEAD", "POST"])
def saved_plan(request: HttpRequest, room_id: str, plan_id: int) -> HttpResponse:
    room = hosted_room(request, room_id)
    plan = get_object_or_404(plans_of(visitor_id(request)), id=plan_id)
    if "delete" in request.POST:
        plan.delete()
        return redirect("classroom:console", room.id)
    form = ActivityForm(room, plan.format, plan.game, request.POST or None, initial=plan.fields)
    return _page(request, plan, form)


def _page(request: HttpRequest, plan: Plan, form: ActivityForm) -> HttpResponse:
    if form.is_valid():
        try:
            if "save" in request.POST:
                _save(plan, form)
            else:
                key = form_key(request)
                announces = "announce" in request.GET and form.format.becomes_current
                start = RoomSession.announce if announces else RoomSession.start
                in_room(form.room.id, lambda session: start(session, form, key))
        except Refusal as refusal:
            if refusal.code != "repeated":
                form.add_error(None, translated(refusal))
        if not form.errors:
            has_page = "save" not in request.POST and not form.format.becomes_current
            started = has_page and form.room.activities.last()
            if started and (page := form.format.page_of(started)):
                return redirect(page)
            return redirect("classroom:console", form.room.id)
    current = form.room.current
    ends_current = current and current.phase != Phase.CLOSED and form.format.becomes_current
    context = {
        "room": form.room,
        "plan": plan,
        "form": form,
        "key": new_token(),
        "ends": current if ends_current else None,
        "games": form.format.games(),
    }
    return render(request, "classroom/plan.html", context, status=400 if form.errors else 200)


@transaction.atomic
def _save(plan: Plan, form: ActivityForm) -> None:
    lock_visitor(plan.owner_id)
    if plan.pk is None and plans_of(plan.owner_id).count() >= MAX_PLANS:
        raise Refusal("forbidden", "A host keeps at most %d activities.", MAX_PLANS)
    plan.title, plan.fields = form.cleaned_data["title"], form.as_typed()
    plan.save()
