from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from annotation.accounts.managing import change_account
from annotation.api.tokens import make_token
from annotation.members.invitations import find_invitation, invite
from annotation.models.accounts import Throttle, User
from annotation.models.links import ResetLink
from annotation.models.studies import AuditEntry
from tests.support.fixtures import PASSWORD

NEW = {"new_password1": "ধান কাটার সময় এল", "new_password2": "ধান কাটার সময় এল"}


@pytest.fixture
def rahima(db):
    return User.objects.create_user("রিয়া", password=PASSWORD)


def log_in(name, password=PASSWORD, address="192.0.2.1"):
    client = Client(REMOTE_ADDR=address)
    return client, client.post("/login/", {"username": name, "password": password}).status_code


def reset_link(client, admin, user):
    client.force_login(admin)
    return client.post(f"/admin/accounts/{user.pk}/", {"reset": ""}).context["link"]


def test_a_name_logs_in_whichever_way_it_is_typed(admin):
    User.objects.create_user("রি\u09af\u09bcা", password=PASSWORD)
    assert log_in("রি\u09dfা")[1] == log_in("Admin")[1] == 302


def test_guessing_is_slowed_without_locking_the_owner_out(admin):
    assert [log_in(name, "wrong")[1] for name in ("admin", "Admin", "ADMIN", "ａdmin", "admin ")] == [200] * 5
    assert log_in("admin")[1] == 429
    assert log_in("admin", address="192.0.2.2")[1] == 302

    Throttle.objects.update(clear_at=0)
    assert log_in("admin")[1] == 302


def test_changing_a_password_logs_out_everywhere_else(rahima):
    here, there = log_in(rahima.username)[0], log_in(rahima.username)[0]
    assert here.post("/account/", NEW | {"old_password": "wrong"}).status_code == 200
    here.post("/account/", NEW | {"old_password": PASSWORD})

    assert (here.get("/").status_code, there.get("/").status_code) == (200, 302)
    assert log_in(rahima.username, NEW["new_password1"])[1] == 302


def test_a_reset_link_sets_a_password_once_and_is_stored_only_as_a_hash(client, admin, rahima):
    link = reset_link(client, admin, rahima)
    stored = str([*ResetLink.objects.values(), *AuditEntry.objects.values()])
    assert link.split("/")[-2] not in stored

    assert "too short" in Client().post(link, dict.fromkeys(NEW, "short")).text
    assert Client().post(link, NEW).status_code == 302
    assert log_in(rahima.username, NEW["new_password1"])[1] == 302
    assert Client().get(link).status_code == 404


def test_a_reset_link_dies_with_time_or_a_newer_one(client, admin, rahima):
    older, newer = reset_link(client, admin, rahima), reset_link(client, admin, rahima)
    assert [Client().get(link).status_code for link in (older, newer)] == [404, 200]
    ResetLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert Client().get(newer).status_code == 404


def test_an_account_that_is_switched_off_is_out_at_once(client, admin, rahima):
    hers = log_in(rahima.username)[0]
    client.force_login(admin)
    client.post(f"/admin/accounts/{rahima.pk}/", {"may_create_studies": "on"})
    assert hers.get("/").status_code == 302
    assert log_in(rahima.username)[1] == 200


def test_the_only_admin_cannot_step_down(client, admin):
    client.force_login(admin)
    assert "only admin" in client.post(f"/admin/accounts/{admin.pk}/", {"active": "on"}).text
    assert User.objects.get().is_superuser


def api_status(secret):
    return Client().get("/api/v1/studies", headers={"Authorization": f"Bearer {secret}"}).status_code


@pytest.mark.parametrize("route", ["change", "reset", "command"])
def test_a_new_password_ends_the_api_tokens(client, admin, rahima, route, monkeypatch):
    secret = make_token(user=rahima, name="script", by=rahima)
    here = log_in(rahima.username)[0]
    assert api_status(secret) == 200

    if route == "change":
        here.post("/account/", NEW | {"old_password": PASSWORD})
    elif route == "reset":
        Client().post(reset_link(client, admin, rahima), NEW)
    else:
        monkeypatch.setattr("getpass.getpass", lambda prompt: NEW["new_password1"])
        call_command("changepassword", rahima.username)

    assert api_status(secret) == 401


def test_switching_an_account_on_again_revives_no_login_token_or_invitation(admin, rahima, study):
    study.members.create(user=rahima, role="owner")
    here, secret = log_in(rahima.username)[0], make_token(user=rahima, name="script", by=rahima)
    link = invite(study=study, role="owner", by=rahima)

    for active in (False, True):
        change_account(user=rahima, active=active, admin=False, may_create_studies=True, by=admin)

    assert (here.get("/").status_code, api_status(secret), find_invitation(link)) == (302, 401, None)
    assert log_in(rahima.username)[0].get("/").status_code == 200


def test_an_admin_sees_and_revokes_anothers_token(client, admin, rahima):
    secret, page = make_token(user=rahima, name="Nightly export", by=rahima), f"/admin/accounts/{rahima.pk}/"
    client.force_login(admin)
    assert "Nightly export" in client.get(page).text

    done = client.post(f"/account/tokens/{rahima.api_tokens.get().pk}/revoke/", {"next": page})

    assert (done["Location"], api_status(secret)) == (page, 401)


@pytest.mark.parametrize(
    ("held", "offered", "after", "said"),
    [
        ("viewer", "researcher", "researcher", "Join as"),
        ("facilitator", "owner", "owner", "Join as"),
        ("researcher", "viewer", "researcher", "You have this access already"),
        ("viewer", "viewer", "viewer", "You have this access already"),
        ("viewer", "facilitator", "viewer", "ask an owner"),
    ],
)
def test_an_invitation_raises_a_role_and_never_lowers_one(client, admin, rahima, study, held, offered, after, said):
    study.members.create(user=rahima, role=held)
    link = f"/invitation/{invite(study=study, role=offered, by=admin)}/"
    client.force_login(rahima)

    assert said in client.get(link).text
    client.post(link)

    assert (study.members.get(user=rahima).role, study.invitations.exists()) == (after, after == held)
