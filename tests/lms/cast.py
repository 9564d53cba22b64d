"""The cast's class as a linked course, with a grade that waits and a deep link under way."""

from dataclasses import asdict

from trainer.lms import registration
from trainer.lms.messages import Message
from trainer.lms.models import Platform, SiteKey

# No request of the cast's gets far enough to call it.
LMS = "https://lms.invalid"


def link_to_lms(assignment, *, teacher, student, now):
    """Returns the values of the routes' parameters."""
    SiteKey.objects.create(kid="unused", public={})
    platform = Platform.objects.create(issuer=LMS, client_id="1", product="canvas")
    course = platform.courses.create(
        deployment="1", context_id="1", title="Statistics", classroom=assignment.classroom
    )
    course.scores.create(
        assignment=assignment,
        identity=platform.identities.create(subject="student", user=student),
        right=3,
        out_of=4,
        timestamp=now,
        fault="The LMS answered 422.",
    )
    message = Message("1", "1", "Statistics", [], [], "", "", "", "", f"{LMS}/picked", None)
    platform.launches.create(
        state="state",
        frame="frame",
        made=now,
        identity=platform.identities.create(subject="teacher", user=teacher),
        by_teacher=True,
        message=asdict(message),
    )
    invitation = registration.invite(LMS, now=now).split("/")[-2]
    return {"state": "state", "frame": "frame", "invitation": invitation}
