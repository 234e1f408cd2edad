"""All that a running desk holds. The site files are the only record; the rest can be worked out again."""

from dataclasses import dataclass, field
from pathlib import Path

from flask import current_app

from paytable_audit.desk import tasks
from paytable_audit.desk.folder import Folder
from paytable_audit.desk.jobs import Job, Jobs


@dataclass
class Desk:
    folder: Folder
    scratch: Path
    front: Jobs  # for the site that is open, which never waits for the list
    back: Jobs
    alerts: list[str] = field(default_factory=list)  # for the next page

    def standing(self, name: str) -> Job[tasks.Standing]:
        folder = self.folder
        return self.back.run(name, folder.stamp(name), tasks.standing, folder.input_for(name), folder.policy)

    def study(self, name: str) -> Job[tasks.Study]:
        folder = self.folder
        return self.front.run(name, folder.stamp(name), tasks.study, folder.input_for(name), folder.policy)

    def bundle(self, name: str) -> tasks.Bundle:
        folder, site = self.folder, self.study(name).result().site
        stamp = name, folder.stamp(name)
        return self.front.run("", stamp, tasks.bundle, site, folder.policy, self.scratch).result()

    def take_alerts(self) -> list[str]:
        taken, self.alerts = self.alerts, []
        return taken


def desk() -> Desk:
    found: Desk = current_app.config["DESK"]
    return found
