from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from annotation.members.roles import remove_member
from annotation.models.accounts import User
from annotation.models.links import Invitation
from annotation.models.studies import AuditEntry, Role
from annotation.studies.creating import create_study
from tests.support.fixtures import PASSWORD, member


@pytest.fixture
def owner(client, study):
    user = member(study, Role.OWNER)
    client.force_login(user)
    return user


@pytest.fixture
def link(client, owner):
    return client.post("/s/village/members/", {"role": "facilitator", "note": "Rahima"}).context["link"]


def sign_up(link, name):
    return Client().post(link, {"username": name, "password1": PASSWORD, "password2": PASSWORD})


def test_a_colleague_makes_an_account_in_her_own_script_and_the_link_is_spent(study, link):
    assert link.split("/")[-2] not in str([*Invitation.objects.values(), *AuditEntry.objects.values()])
    assert sign_up(link, "রহিমা").status_code == 302

    joined = study.members.get(user__username="রহিমা")
    assert (joined.role, joined.user.may_create_studies) == (Role.FACILITATOR, False)
    assert sign_up(link, "another").status_code == 404


def test_a_name_that_only_looks_new_is_refused_and_the_link_kept(owner, link):
    assert "has this name already" in sign_up(link, owner.username.upper()).text
    assert Invitation.objects.count() == 1


def test_someone_with_an_account_joins_by_asking_to(study, link):
    colleague = Client()
    colleague.force_login(User.objects.create_user("karim"))
    colleague.get(link)
    assert study.members.count() == 1
    colleague.post(link)
    assert study.members.get(user__username="karim").role == Role.FACILITATOR


def test_an_owner_who_tries_the_link_neither_spends_it_nor_steps_down(client, study, link):
    client.post(link)
    assert study.members.get().role == Role.OWNER
    assert Invitation.objects.count() == 1


@pytest.mark.parametrize("end", ["expired", "revoked", "its maker left"])
def test_a_link_stops_working(client, study, owner, link, end):
    if end == "expired":
        Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    elif end == "revoked":
        client.post(f"/s/village/members/invitations/{Invitation.objects.get().pk}/revoke/")
    else:
        member(study, Role.OWNER, "heir")
        remove_member(study=study, user=owner, by=None)
    assert sign_up(link, "late").status_code == 404


def test_an_admins_invitation_gives_an_account_that_can_start_studies(client, admin):
    client.force_login(admin)
    sign_up(client.post("/admin/accounts/", {"note": ""}).context["link"], "nasrin")
    nasrin = User.objects.get(username="nasrin")
    assert (nasrin.may_create_studies, nasrin.is_superuser, nasrin.memberships.count()) == (True, False, 0)


@pytest.mark.parametrize("change", [{"role": "viewer"}, {"remove": ""}])
def test_the_last_owner_stays_until_there_is_another(client, study, owner, change):
    address = f"/s/village/members/{study.members.get().pk}/"
    assert "needs an owner" in client.post(address, change, follow=True).text

    heir = member(study, Role.OWNER, "heir")
    assert client.post(address, change, follow=True).status_code == 200
    assert study.members.get(role=Role.OWNER).user == heir


def test_the_audit_log_says_who_did_what_in_this_study_alone(client, study, owner, link):
    create_study(slug="elsewhere", template="blank")
    page = client.get("/s/village/audit/")
    assert "Invited a colleague: <strong>Rahima" in page.text
    assert "elsewhere" not in page.text
    mine = client.get("/s/village/audit/", {"who": owner.username}).context["entries"]
    assert [entry.action for entry, *_ in mine] == ["invitation.made"]
