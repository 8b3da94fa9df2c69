//go:build unix && !darwin

package live

import (
	"io"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

func init() { xgb.Logger.SetOutput(io.Discard) }

// denyFocus asks the window manager not to focus a process's windows when they come to
// show, as it would whatever Ebitengine is told. A user time of zero is how X11 says that.
func denyFocus(pid int) error {
	conn, err := xgb.NewConn()
	if err != nil {
		return err
	}
	defer conn.Close()
	var atoms []xproto.Atom
	for _, name := range []string{"_NET_WM_PID", "_NET_WM_USER_TIME"} {
		reply, err := xproto.InternAtom(conn, false, uint16(len(name)), name).Reply()
		if err != nil {
			return err
		}
		atoms = append(atoms, reply.Atom)
	}
	owner, userTime := atoms[0], atoms[1]
	tree, err := xproto.QueryTree(conn, xproto.Setup(conn).DefaultScreen(conn).Root).Reply()
	if err != nil {
		return err
	}
	for _, window := range tree.Children {
		reply, err := xproto.GetProperty(conn, false, window, owner, xproto.AtomCardinal, 0, 1).Reply()
		if err != nil || len(reply.Value) != 4 || int(xgb.Get32(reply.Value)) != pid { // another's window may have just gone
			continue
		}
		if err := xproto.ChangePropertyChecked(conn, xproto.PropModeReplace, window, userTime, xproto.AtomCardinal, 32, 1, make([]byte, 4)).Check(); err != nil {
			return err
		}
	}
	return nil
}
