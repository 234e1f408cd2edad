"""All that a running desk holds. The site files are the only record; the rest can be worked out again."""

from dataclasses import dataclass, field

from flask import current_app

from paytable_audit.desk import tasks
from paytable_audit.desk.folder import Folder
from paytable_audit.desk.jobs import Job, Jobs

_BUNDLE = ""  # the name of the job that writes a report, which no site file has


@dataclass
class Desk:
    folder: Folder
    front: Jobs  # for the site that is open, which never waits for the list
    back: Jobs
    alerts: list[str] = field(default_factory=list)  # for the next page

    def standing(self, name: str) -> Job[tasks.Standing] | Job[tasks.Study]:
        """A site that was opened is not read again for the list, least of all one that was cancelled."""
        stamp = self.folder.stamp(name)
        return self.front.find(name, stamp) or self.back.run(name, stamp, tasks.standing, self.folder.input_for(name))

    def study(self, name: str) -> Job[tasks.Study]:
        return self.front.run(name, self.folder.stamp(name), tasks.study, self.folder.input_for(name))

    def bundle(self, name: str) -> tasks.Bundle:
        study, stamp = self.study(name).result(), (name, self.folder.stamp(name))
        return self.front.run(_BUNDLE, stamp, tasks.bundle, study.site, study.run).result()

    def forget(self, name: str) -> None:
        self.front.forget(name)
        self.front.forget(_BUNDLE)

    def take_alerts(self) -> list[str]:
        taken, self.alerts = self.alerts, []
        return taken


def desk() -> Desk:
    found: Desk = current_app.config["DESK"]
    return found
