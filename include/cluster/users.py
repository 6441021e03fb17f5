"""Logins in the database of Airflow's FAB auth manager."""

from typing import Any

from airflow.providers.fab.auth_manager.cli_commands.utils import get_application_builder

from cluster.keys import new_secret
from cluster.logins import ADMIN, AIRFLOW_ROLES, Role, check_login
from filwordnet.errors import BadInput, FilWordNetError

# Viewer and User may not list the plugins, so Airflow would hide the Wordnet page from them.
_PAGES = {"role": "Wordnet", "perms": [("can_read", "Plugins")]}


def create_roles_and_admin(password: str) -> None:
    """An admin who exists keeps the password that they may have chosen since."""
    with get_application_builder() as builder:
        builder.sm.sync_roles()
        builder.sm.bulk_sync_roles([_PAGES])
        if not builder.sm.find_user(username=ADMIN):
            _add(builder.sm, ADMIN, [builder.sm.find_role("Admin")], password)


def set_colleague(name: str, role: Role) -> str:
    """Gives what to tell the administrator."""
    check_login(name)
    with get_application_builder() as builder:
        manager = builder.sm
        user = manager.find_user(username=name)
        if role == Role.NONE:
            if not user:
                raise BadInput(f"There is no login '{name}'.")
            user.roles.clear()
            _require(manager.del_register_user(user), name)
            return f"Removed {name}."
        roles = [manager.find_role(r) for r in (AIRFLOW_ROLES[role].title(), _PAGES["role"])]
        if user:
            user.roles = roles
            _require(manager.update_user(user), name)
            return f"{name} is now a {role}, with the same password."
        _add(manager, name, roles, password := new_secret(12))
        return f"Login:    {name} / {password}  ({role})"


def _add(manager: Any, name: str, roles: list[Any], password: str) -> None:
    # FAB wants a unique address. Nothing is sent to it.
    _require(manager.add_user(name, name, "", f"{name}@invalid", roles, password), name)


def _require(saved: object, name: str) -> None:
    if not saved:
        raise FilWordNetError(f"Airflow could not save the login '{name}'. Its log says why.")
