"""The admin's pages for everybody's accounts."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.accounts.forms import AccountForm
from annotation.accounts.managing import change_account, make_reset_link
from annotation.members import invitations
from annotation.members.forms import AccountInvitationForm
from annotation.models.accounts import User
from annotation.web.access import Request, admin_required
from annotation.web.feedback import errors_on
from annotation.web.stale import unchanged


@admin_required
def accounts(request: Request) -> HttpResponse:
    form, link = AccountInvitationForm(request.POST or None), ""
    if form.is_valid():
        token = invitations.invite(study=None, by=request.user, **form.cleaned_data)
        form, link = AccountInvitationForm(), request.build_absolute_uri(reverse("invitation", args=[token]))
    users = User.objects.annotate(studies=Count("memberships")).order_by("-is_active", "username")
    page = Paginator(users, 100).get_page(request.GET.get("page"))
    context = {"page": page, "form": form, "link": link, "invitations": invitations.waiting(None)}
    return render(request, "workspace/accounts/accounts.html", context)


@admin_required
def one_account(request: Request, number: int) -> HttpResponse:
    user, link = get_object_or_404(User, pk=number), ""
    resetting = "reset" in request.POST
    initial = _rights(user)
    form = AccountForm(request.POST if request.method == "POST" and not resetting else None, initial=initial)
    if resetting:
        link = request.build_absolute_uri(reverse("reset-password", args=[make_reset_link(user=user, by=request.user)]))
    elif form.is_valid():
        with errors_on(form), unchanged(request, lambda: _rights(User.objects.select_for_update().get(pk=number))):
            change_account(user=user, by=request.user, **form.cleaned_data)
            messages.success(request, _("The account is saved."))
            return redirect("home" if user == request.user else "accounts")
    context = {
        "account": user,
        "form": form,
        "link": link,
        "memberships": user.memberships.select_related("study"),
        "tokens": user.api_tokens.order_by("-pk"),
    }
    return render(request, "workspace/accounts/one.html", context)


def _rights(user: User) -> dict[str, bool]:
    return {"active": user.is_active, "admin": user.is_superuser, "may_create_studies": user.may_create_studies}


@admin_required
@require_POST
def revoke_invitation(request: Request, number: int) -> HttpResponse:
    invitations.revoke(invitation=get_object_or_404(invitations.waiting(None), pk=number), by=request.user)
    messages.success(request, _("That link no longer works."))
    return redirect("accounts")
