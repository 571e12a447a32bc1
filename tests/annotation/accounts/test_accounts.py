from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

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
