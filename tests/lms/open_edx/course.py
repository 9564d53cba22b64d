"""One course on Open edX's own LTI views, run by the Python that has them installed.

    python course.py PORT UPCARD_URL FOLDER

Only the look-ups of courses and users are replaced, since they need the rest of Open edX.
"""

import sys
from html import escape
from types import SimpleNamespace

import django
from django.conf import settings
from django.core.management import call_command
from django.core.servers.basehttp import run
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse, JsonResponse
from django.urls import include, path

PORT, TOOL, FOLDER = sys.argv[1:]
COURSE = "course-v1:Upcard+Odds+1"
BLOCK = "block-v1:Upcard+Odds+1+type@lti_consumer+block@1"
TEACHER = 1
PEOPLE = range(1, 122)
urlpatterns, requests, grades = [], [], {}


def noting(get_response):
    return lambda request: requests.append(request.get_full_path()) or get_response(request)


settings.configure(
    SECRET_KEY="for a check on loopback",
    ALLOWED_HOSTS=["localhost"],
    ROOT_URLCONF=__name__,
    LMS_ROOT_URL=f"http://localhost:{PORT}",
    PLATFORM_NAME="Open edX",
    USAGE_ID_PATTERN=r"(?P<usage_id>[^/]+)",
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{FOLDER}/edx"}},
    INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes", "lti_consumer"],
    MIDDLEWARE=[f"{__name__}.noting"],
    TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}],
    LOGGING={
        "version": 1,
        "handlers": {"console": {"class": "logging.StreamHandler"}},
        "root": {"handlers": ["console"], "level": "WARNING"},
    },
)


def stand_in_for_the_rest():
    from django.contrib.auth.models import AnonymousUser, User
    from django.http import HttpRequest
    from lti_consumer.plugin import compat

    block = SimpleNamespace(
        display_name="Blackjack",
        context_id=COURSE,
        lti_1p3_passport_id=None,
        weight=100,
        has_score=True,
        scope_ids=SimpleNamespace(usage_id=BLOCK),
        is_past_due=lambda: False,
        max_score=lambda: 100,
        set_user_module_score=lambda user, share, most, _: grades.update({user: share * most}),
    )
    HttpRequest.user, User.profile = AnonymousUser(), None
    compat.load_enough_xblock = compat.load_block_as_user = lambda location: block
    compat.save_xblock = compat.merge_course_forum_roles = lambda *_: None
    compat.user_has_studio_write_access = lambda *_: True
    compat.get_user_from_external_user_id = lambda subject: subject
    compat.get_course_members = lambda course: {
        n: {"id": n, "name": f"Learner {n}", "roles": ["instructor" if n == TEACHER else "student"]}
        for n in PEOPLE
    }
    compat.batch_get_or_create_externalids = lambda users: {
        n: SimpleNamespace(external_user_id=f"user-{n}") for n in PEOPLE
    }


def add_tool():
    from lti_consumer.models import CourseAllowPIISharingInLTIFlag, LtiConfiguration
    from opaque_keys.edx.keys import CourseKey, UsageKey

    CourseAllowPIISharingInLTIFlag.objects.create(
        course_id=CourseKey.from_string(COURSE), enabled=True
    )
    tool = LtiConfiguration.objects.create(
        location=UsageKey.from_string(BLOCK),
        version=LtiConfiguration.LTI_1P3,
        config_store=LtiConfiguration.CONFIG_ON_DB,
        lti_1p3_oidc_url=f"{TOOL}/lti/login/",
        lti_1p3_launch_url=f"{TOOL}/lti/launch/",
        lti_advantage_deep_linking_enabled=True,
        lti_advantage_deep_linking_launch_url=f"{TOOL}/lti/launch/",
        lti_advantage_enable_nrps=True,
        lti_advantage_ags_mode=LtiConfiguration.LTI_ADVANTAGE_AGS_DECLARATIVE,
    )
    tool.lti_1p3_passport.lti_1p3_tool_keyset_url = f"{TOOL}/lti/keys/"
    tool.lti_1p3_passport.save()
    return tool


def unit(request, user, action):
    """A page of the course, with the tool in a frame as Open edX shows it."""
    from lti_consumer import api
    from lti_consumer.data import Lti1p3LaunchData

    launch = Lti1p3LaunchData(
        user_id=user,
        external_user_id=f"user-{user}",
        user_role="instructor" if user == TEACHER else "student",
        config_id=tool.config_id,
        resource_link_id=BLOCK,
        context_id=COURSE,
        context_title="Odds and Ends",
    )
    if action == "pick":
        url = api.get_lti_1p3_launch_start_url(launch, deep_link_launch=True)
    else:
        url = api.get_lti_1p3_content_url(launch)
    return HttpResponse(f'<iframe src="{escape(url)}" width="800" height="500"></iframe>')


def facts(request):
    base = f"{settings.LMS_ROOT_URL}/api/lti_consumer/v1"
    platform = {
        "issuer": settings.LMS_ROOT_URL,
        "client-id": tool.lti_1p3_client_id,
        "deployment": "1",
        "auth-url": f"{base}/launch/",
        "token-url": f"{base}/token/{tool.passport_id}",
        "keys-url": f"{base}/public_keysets/{tool.passport_id}",
    }
    return JsonResponse({"platform": platform, "grades": grades, "requests": requests})


django.setup()
call_command("migrate", verbosity=0)
stand_in_for_the_rest()
tool = add_tool()
urlpatterns += [
    path("api/", include("lti_consumer.plugin.urls")),
    path("unit/<int:user>/<action>/", unit),
    path("facts/", facts),
]
run("127.0.0.1", int(PORT), get_wsgi_application(), threading=True)
