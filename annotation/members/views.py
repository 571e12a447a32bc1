"""A study's members, and the page that an invitation opens."""

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotation.accounts.forms import NewAccountForm
from annotation.accounts.views import dead_link
from annotation.members import invitations
from annotation.members.forms import InvitationForm
from annotation.members.roles import remove_member, set_role
from annotation.models.accounts import User
from annotation.models.links import Invitation
from annotation.models.studies import Role, Study
from annotation.web.access import Request, holds, public, role_in, role_required
from annotation.web.feedback import errors_as_messages, errors_on
from annotation.web.stale import unchanged


@role_required(None, to_change=Role.OWNER)
def members_page(request: Request, study: Study) -> HttpResponse:
    form, link = InvitationForm(request.POST or None), ""
    if form.is_valid():
        token = invitations.invite(study=study, by=request.user, **form.cleaned_data)
        # Shown in this reply and nowhere else: a redirect would have to keep the token in the session.
        form, link = InvitationForm(), request.build_absolute_uri(reverse("invitation", args=[token]))
    context = {
        "members": study.members.select_related("user").order_by("pk"),
        "roles": Role.choices,
        "invitations": invitations.waiting(study),
        "form": form,
        "link": link,
    }
    return render(request, "workspace/members/members.html", context)


@role_required(Role.OWNER)
@require_POST
def change_member(request: Request, study: Study, number: int) -> HttpResponse:
    user = get_object_or_404(study.members, pk=number).user
    with errors_as_messages(request), unchanged(request, lambda: _role_of(study, user)):
        if "remove" in request.POST:
            remove_member(study=study, user=user, by=request.user)
            messages.success(request, _("%(name)s is no longer in the study.") % {"name": user.username})
        else:
            set_role(study=study, user=user, role=request.POST.get("role", ""), by=request.user)
            messages.success(request, _("The role is saved."))
    return redirect("members", study.slug) if role_in(study, request.user) else redirect("home")


def _role_of(study: Study, user: User) -> str | None:
    return study.members.filter(user=user).values_list("role", flat=True).first()


@role_required(Role.OWNER)
@require_POST
def revoke_invitation(request: Request, study: Study, number: int) -> HttpResponse:
    invitations.revoke(invitation=get_object_or_404(study.invitations, pk=number), by=request.user)
    messages.success(request, _("That link no longer works."))
    return redirect("members", study.slug)


@public
@never_cache
def invitation_page(request: HttpRequest, token: str) -> HttpResponse:
    invitation = invitations.find_invitation(token)
    if invitation is None:
        return dead_link(request)
    if isinstance(request.user, User):
        return _join(request, invitation, request.user)
    form = NewAccountForm(request.POST or None)
    if form.is_valid():
        with errors_on(form):
            user = form.save(commit=False)
            invitations.accept(invitation=invitation, user=user)
            login(request, user)
            return redirect("home")
    return render(request, "workspace/members/invitation.html", {"invitation": invitation, "form": form})


def _join(request: HttpRequest, invitation: Invitation, user: User) -> HttpResponse:
    # Whoever made the link often tries it first. That must neither use it up nor change their role.
    needless = not invitations.gives_more(invitation, user)
    if request.method == "POST" and not needless:
        with errors_as_messages(request):
            invitations.accept(invitation=invitation, user=user)
        return redirect("home")
    role = role_in(invitation.study, user) if invitation.study else None
    # A viewer and a facilitator may each do what the other may not.
    other = role and not holds(role, Role(invitation.role)) and Role(role).label
    context = {"invitation": invitation, "needless": needless, "other_role": other}
    return render(request, "workspace/members/invitation.html", context)
