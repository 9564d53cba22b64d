from django.urls import path

from trainer.lms.views import course, launching, picking, registering, setting_up

app_name = "lms"
urlpatterns = [
    path("lti/keys/", registering.public_keys, name="keys"),
    path("lti/register/<slug:invitation>/", registering.register, name="register"),
    path("lti/login/", launching.login, name="login"),
    path("lti/launch/", launching.launch, name="launch"),
    path("lti/launch/<slug:state>/", launching.arrive, name="arrive"),
    path("lti/launch/<slug:state>/class/", setting_up.set_up, name="set_up"),
    path("lti/launch/<slug:state>/pick/", picking.pick, name="pick"),
    path("lti/frame/<slug:frame>/", picking.answer_in_frame, name="frame"),
    path("classes/<int:class_id>/lms/", course.status, name="course"),
    path("classes/<int:class_id>/lms/roster/", course.read_roster, name="read_roster"),
    path("classes/<int:class_id>/lms/<int:assignment_id>/", course.grades, name="grades"),
    path("classes/<int:class_id>/lms/<int:assignment_id>/send/", course.send_again, name="send"),
    path("classes/<int:class_id>/lms/unlink/", course.unlink, name="unlink"),
]
